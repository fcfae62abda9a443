"""Takes the weights back out of a pack, which is the only form in which the repository keeps them."""

import torch

from coedpilot_training.network import HEADS, EditModel
from coedpilot_training.pack import Pack
from coedpilot_training.scripted import Weights


def restore_network(pack: Pack) -> EditModel:
    """The pack's network in fp32, on the CPU."""
    weights, network = stored_weights(pack), EditModel()
    network.load_state_dict({name: weights[name] * weights.get(f"{name}.scale", 1.0) for name in network.state_dict()})
    return network.eval()


def stored_weights(pack: Pack) -> Weights:
    """The tensors that the pack was exported from: the inverse of ScriptedModel's constructor."""
    model = torch.jit.load(pack.model_file, map_location="cpu")
    weights = {
        "embedding": model.embedding.codes,
        "embedding.scale": model.embedding.scales,
        "norm.weight": model.norm.gain,
        "line_norm.weight": model.line_norm.gain,
        "line_labels.weight": model.label_weight,
        "line_labels.bias": model.label_bias,
    }
    for stack in ("blocks", "line_blocks"):
        for index, block in getattr(model, stack).named_children():
            name = f"{stack}.{index}"
            weights[f"{name}.attention_norm.weight"] = block.attention_norm.gain
            weights[f"{name}.mlp_norm.weight"] = block.mlp_norm.gain
            weights[f"{name}.q_norm.weight"] = block.qk_norm.gain[0]
            weights[f"{name}.k_norm.weight"] = block.qk_norm.gain[HEADS]
            for matrix in ("qkv", "out", "gate_up", "down"):
                weights[f"{name}.{matrix}.weight"] = getattr(block, matrix).codes
                weights[f"{name}.{matrix}.weight.scale"] = getattr(block, matrix).scales
    return weights
