"""A language model behind an OpenAI-compatible server, such as llama.cpp's, Ollama or vLLM."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import requests

from imagenews.errors import ImagenewsError
from imagenews.runtimes import Decoding

AT_ONCE = 4
PATIENCE = (5, 300)  # seconds, to connect and to answer


class ServerTextModel:
    """`url` is the API's root. It may end in `#model`; otherwise the server's first model is used."""

    def __init__(self, url: str) -> None:
        root, _, model = url.partition("#")
        self._root = root.rstrip("/").removesuffix("/v1") + "/v1"
        self.name: str = model or self._ask("models", None, ("data", 0, "id"))

    def generate(self, prompts: Sequence[str], decoding: Decoding) -> list[str]:
        def complete(number: int) -> str:
            request = {
                "model": self.name,
                "prompt": prompts[number],
                "max_tokens": decoding.max_tokens,
                "temperature": decoding.temperature,
                "seed": decoding.seed * len(prompts) + number,
                "stop": list(decoding.stops),
            }
            return self._ask("completions", request, ("choices", 0, "text"))

        with ThreadPoolExecutor(AT_ONCE) as pool:
            return list(pool.map(complete, range(len(prompts))))

    def _ask(self, route: str, request: dict[str, Any] | None, path: tuple[str, int, str]) -> str:
        method = "POST" if request else "GET"
        try:
            reply = requests.request(method, f"{self._root}/{route}", json=request, timeout=PATIENCE)
            reply.raise_for_status()
            return str(reply.json()[path[0]][path[1]][path[2]])
        except (requests.RequestException, LookupError, TypeError) as error:
            status = error.response.status_code if isinstance(error, requests.HTTPError) else type(error).__name__
            raise ImagenewsError(
                f"The writer's server gave no usable answer to /v1/{route} ({status}). Check the URL given to --writer."
            ) from error
