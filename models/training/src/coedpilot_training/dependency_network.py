"""The dependency model. DependencyInput.java defines its two input tables."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

BUCKETS = 12_288
LIKENESSES = 9
MAX_SHARED_NAMES = 8
EMBEDDING_WIDTH = 32
HIDDEN_WIDTH = 64
LINK_WIDTH = 32


class DependencyNetwork(nn.Module):
    """Scores each link as a use and its declaration, both ways round. A pair gets the best score of its links."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Parameter(0.02 * torch.randn(BUCKETS, EMBEDDING_WIDTH))
        self.likeness = nn.Parameter(torch.zeros(LIKENESSES, LINK_WIDTH))
        self.shared_names = nn.Parameter(torch.zeros(MAX_SHARED_NAMES + 1, LINK_WIDTH))
        self.hidden = nn.Linear(EMBEDDING_WIDTH, HIDDEN_WIDTH)
        self.as_use = nn.Linear(HIDDEN_WIDTH, LINK_WIDTH)
        self.as_declaration = nn.Linear(HIDDEN_WIDTH, LINK_WIDTH)
        self.score = nn.Linear(LINK_WIDTH, 1)

    def forward(self, occurrences: Tensor, links: Tensor, pairs: int) -> Tensor:
        """[pairs, 2]: the probabilities that the first piece depends on the second, and the second on the first."""
        return torch.sigmoid(self.logits(occurrences, links, pairs))

    def logits(self, occurrences: Tensor, links: Tensor, pairs: int) -> Tensor:
        """Minus infinity for a pair without links."""
        # Dropping whole features keeps the model from leaning on the words of one project.
        weights = F.dropout(torch.ones(occurrences.shape), 0.25) if self.training else None
        summed = F.embedding_bag(occurrences, self.features.float(), mode="sum", per_sample_weights=weights)
        states = torch.relu(self.hidden(summed))
        uses, declarations = self.as_use(states), self.as_declaration(states)
        pair, first, second, likeness, shared_names = links.long().unbind(1)
        context = self.likeness.index_select(0, likeness) + self.shared_names.index_select(0, shared_names)
        forth = self._link_logits(uses.index_select(0, first), declarations.index_select(0, second), context)
        back = self._link_logits(uses.index_select(0, second), declarations.index_select(0, first), context)
        unlinked = torch.full([pairs, 2], float("-inf"))
        return unlinked.scatter_reduce(0, pair[:, None].expand(-1, 2), torch.cat([forth, back], 1), "amax")

    def _link_logits(self, uses: Tensor, declarations: Tensor, context: Tensor) -> Tensor:
        logits: Tensor = self.score(torch.relu(uses + declarations + context))
        return logits
