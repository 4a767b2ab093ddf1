"""VGG16 with its ImageNet weights and without its last layer: what the LSTM captioner sees of a photo."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from PIL.Image import Image, Resampling
from safetensors.torch import load_file

from imagenews.runtimes.cache import model_folder
from imagenews.runtimes.torch_device import device, dtype, keep_freed_memory

WEIGHTS = "timm/vgg16.tv_in1k"  # torchvision's IMAGENET1K_V1, in safetensors
SIDE = 224
MEAN, SPREAD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
DENSE_LAYERS = {"pre_logits.fc1": "classifier.0", "pre_logits.fc2": "classifier.3"}


class Features(NamedTuple):
    regions: torch.Tensor
    """pictures × 49 × 512: the last pooling layer, which the decoder attends to."""
    whole: torch.Tensor
    """pictures × 4096: the second dense layer."""


class Vgg16(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        from torchvision.models import vgg16

        keep_freed_memory()
        with torch.device("meta"):
            network = vgg16()
        self.features, self.classifier = network.features, network.classifier[:-1]
        saved = load_file(model_folder(WEIGHTS) / "model.safetensors")
        weights = {name: weight for name, weight in saved.items() if name.startswith("features")}
        for theirs, ours in DENSE_LAYERS.items():  # timm keeps them as convolutions.
            weights |= {f"{ours}.weight": saved[f"{theirs}.weight"].flatten(1), f"{ours}.bias": saved[f"{theirs}.bias"]}
        self.load_state_dict(weights, assign=True)
        self.to(device(), dtype(), memory_format=torch.channels_last).eval()  # type: ignore[call-overload]

    @torch.no_grad()
    def forward(self, images: Sequence[Image]) -> Features:
        # Squeezed and not cropped, as the training pictures were.
        squares = np.stack([np.asarray(image.resize((SIDE, SIDE), Resampling.BICUBIC)) for image in images])
        pixels = (torch.from_numpy(squares) / 255 - torch.tensor(MEAN)) / torch.tensor(SPREAD)
        grid = self.features(pixels.permute(0, 3, 1, 2).to(device(), dtype()))
        return Features(grid.flatten(2).transpose(1, 2).contiguous(), self.classifier(grid.flatten(1)))
