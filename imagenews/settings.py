"""A newsroom's settings: arguments first, then IMAGENEWS_* variables, then ./imagenews.toml."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, DirectoryPath, Field, FilePath, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, InitSettingsSource, PydanticBaseSettingsSource, SettingsConfigDict

from imagenews.errors import UsageError
from imagenews.languages import language_code
from imagenews.text_files import first_problem, read_toml

VISION_MODEL = "HuggingFaceTB/SmolVLM-500M-Instruct"
Runtime = Literal["auto", "openvino", "torch"]
OUR_WRITER, LSTM_CAPTIONER = "default", "vgg16-lstm"
PRESETS = {
    "default": {"captioner": VISION_MODEL, "headliner": "writer", "writer": OUR_WRITER},
    "paper": {"captioner": LSTM_CAPTIONER, "headliner": "lstm", "writer": "bigscience/bloom-1b7"},
}
SETTINGS_FILE = Path("imagenews.toml")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="IMAGENEWS_", env_ignore_empty=True, extra="forbid", frozen=True)

    home_country: str | None = None
    places: FilePath | None = None
    kinds: FilePath | None = None
    scenes: DirectoryPath | None = None
    outlet: str | None = None
    preset: Literal["default", "paper"] = "default"
    captioner: str = ""
    headliner: str = ""
    writer: str = ""
    runtime: Runtime = "auto"
    lang: Annotated[str, AfterValidator(language_code)] | None = None
    translator: str | None = None
    glossary: FilePath | None = None
    site_url: str | None = Field(default=None, pattern=r"^https?://\S+$")
    wordpress: str | None = None
    wordpress_user: str | None = None
    wordpress_password: SecretStr | None = None
    tiles: str | None = None

    def __init__(self, **values: Any) -> None:
        try:
            super().__init__(**{name: value for name, value in values.items() if value is not None})
        except ValidationError as error:
            names = ", ".join(type(self).model_fields)
            raise UsageError(f"Wrong setting, {first_problem(error)}. The settings are: {names}.") from None

    @model_validator(mode="before")
    @classmethod
    def _from_preset(cls, values: dict[str, Any]) -> dict[str, Any]:
        """The preset chooses each stage that nothing else does."""
        return PRESETS.get(str(values.get("preset", "default")), {}) | values

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        if not SETTINGS_FILE.exists() and Path(f"{SETTINGS_FILE}.txt").exists():  # Notepad adds it unseen.
            raise UsageError(f"{SETTINGS_FILE}.txt is not read. Rename it to {SETTINGS_FILE}.")
        saved = read_toml(SETTINGS_FILE) if SETTINGS_FILE.exists() else {}
        return init_settings, env_settings, InitSettingsSource(settings_cls, saved)
