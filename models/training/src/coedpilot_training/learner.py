"""The network with its loss and its optimizers."""

from typing import Any

import torch
import torch.nn.functional as F
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.utils import parametrize

from coedpilot_training.batches import NO_LINE, Batch
from coedpilot_training.muon import Muon
from coedpilot_training.network import VOCABULARY, WIDTH, EditModel
from coedpilot_training.samples import Role

ROLE_WEIGHTS = {Role.UNSCORED: 0.0, Role.CONTEXT: 0.15, Role.PRIOR_ANSWER: 0.4, Role.ANSWER: 1.0}
SCORED_CONTEXT = 4  # only every so many tokens of context are predicted, as the output layer is costly
LINE_WEIGHT = 2.5

# Fixed divisors, or a batch of short samples would outweigh one of long samples.
TOKENS_PER_WEIGHT = 10
TOKENS_PER_LINE = 30


class SharedSpellings(nn.Module):
    """Tokens that differ only in case or in a leading space share a part of their vectors."""

    first_spellings: Tensor

    def __init__(self, tokenizer: Tokenizer, spread: float) -> None:
        super().__init__()
        first: dict[str, int] = {}
        texts = (tokenizer.id_to_token(token).removeprefix("Ġ").lower() for token in range(VOCABULARY))
        spellings = torch.tensor([first.setdefault(text, token) for token, text in enumerate(texts)])
        self.register_buffer("first_spellings", spellings, persistent=False)
        self.shared = nn.Parameter(torch.randn(VOCABULARY, WIDTH) * spread)

    def forward(self, own: Tensor) -> Tensor:
        return own + F.embedding(self.first_spellings, self.shared)


class Learner:
    def __init__(self, start: EditModel | None, tokenizer: Tokenizer, device: torch.device) -> None:
        """Without a `start` it learns from scratch."""
        self.network = start or EditModel()
        self._names = list(self.network.state_dict())
        parametrize.register_parametrization(
            self.network, "embedding", SharedSpellings(tokenizer, 0 if start else 0.02)
        )
        self.network.to(device).train()
        self._device = device
        named = dict(self.network.named_parameters())
        matrices = [named.pop(name) for name in list(named) if "blocks" in name and named[name].ndim == 2]
        embeddings = [named.pop(name) for name in list(named) if "embedding" in name]
        groups = [{"params": embeddings, "weight_decay": 0.05}, {"params": list(named.values()), "weight_decay": 0.0}]
        self._muon, self._adam = Muon(matrices), torch.optim.AdamW(groups, betas=(0.9, 0.98))

    def step(self, batch: Batch, tokens: int, rate: float) -> Tensor:
        """Learns from up to so many tokens. Returns the loss and the count of answer tokens, then of lines."""
        batch = batch.to(self._device)
        roles = batch.roles[:, 1:]
        places = torch.arange(roles.shape[1], device=self._device)
        scored = (roles > Role.CONTEXT) | ((roles == Role.CONTEXT) & (places % SCORED_CONTEXT == 0))
        with parametrize.cached(), reduced_precision(self._device):
            states = self.network.states(batch.ids)
            token_logits = self.network.token_logits(states[:, :-1][scored])
            line_logits = label_logits(self.network, states, batch)
        losses = F.cross_entropy(token_logits.float(), batch.ids[:, 1:][scored], reduction="none")
        weights = torch.tensor([ROLE_WEIGHTS[role] for role in Role], device=self._device)[roles[scored]]
        line_loss = F.cross_entropy(line_logits.flatten(0, 1).float(), batch.labels.flatten(), reduction="sum")
        loss = (losses @ weights * TOKENS_PER_WEIGHT + LINE_WEIGHT * line_loss * TOKENS_PER_LINE) / tokens
        loss.backward()
        nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        for group in self._adam.param_groups:
            group["lr"] = rate
        self._muon.step(rate)
        self._adam.step()
        self.network.zero_grad()
        answers = roles[scored] == Role.ANSWER
        return torch.stack(
            [(losses * answers).sum(), answers.sum(), line_loss, (batch.labels != NO_LINE).sum()]
        ).detach()

    def weights(self) -> dict[str, Tensor]:
        """The state of a plain EditModel, on the CPU."""
        state = self.network.state_dict() | {"embedding": self.network.embedding}
        return {name: state[name].detach().cpu() for name in self._names}

    def state(self) -> dict[str, Any]:
        return {"network": self.network.state_dict(), "adam": self._adam.state_dict(), "muon": self._muon.momenta}

    def load_state(self, state: dict[str, Any]) -> None:
        self.network.load_state_dict(state["network"])
        self._adam.load_state_dict(state["adam"])
        self._muon.momenta = [momentum.to(self._device) for momentum in state["muon"]]


def label_logits(network: EditModel, states: Tensor, batch: Batch) -> Tensor:
    return network.line_logits(states.take_along_dim(batch.masks[..., None], 1), batch.labels != NO_LINE)


def reduced_precision(device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, enabled=device.type == "cuda" and torch.cuda.is_bf16_supported())


def choose_device(name: str) -> torch.device:
    if name == "gpu" and not torch.cuda.is_available():
        raise ValueError("PyTorch finds no CUDA device")
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")
