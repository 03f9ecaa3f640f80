"""The cross-encoder with its adapter: low-rank updates, six token types and a clause head."""

import torch
import torch.nn.functional as F
from safetensors.torch import load_file, save_file

LAYERS, HEADS, WIDTH, RANK = 6, 12, 384, 32
CLAUSE_LAYERS = (4, 6)
LINEAR_MAPS = (
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)
TOKEN_TYPES = "bert.embeddings.token_type_embeddings.weight"
# The stock row that each of the six types starts from: question or passage.
TYPE_ORIGINS = [0, 1, 0, 1, 0, 0]
# The stock logits span about -11 to 11, far too sure for a cross-entropy to start from.
LOGIT_SCALE = 0.3


class LowRankLinear(torch.autograd.Function):
    """x(W + up·down)ᵀ + b, without the cost of a gradient for W."""

    @staticmethod
    def forward(ctx, x, weight, up, down, bias):
        merged = torch.addmm(weight, up, down)
        ctx.save_for_backward(x, merged, up, down)
        return F.linear(x, merged, bias)

    @staticmethod
    def backward(ctx, grad):
        x, merged, up, down = ctx.saved_tensors
        return grad @ merged, None, grad.T @ (x @ down.T), (grad @ up).T @ x, grad.sum(0)


def new_adapter(base):
    adapter = {
        name: tensor.clone()
        for name, tensor in base.items()
        if name.endswith(".bias") or "LayerNorm" in name or name.startswith("classifier")
    }
    adapter["classifier.weight"] *= LOGIT_SCALE
    adapter["classifier.bias"] *= LOGIT_SCALE
    adapter[TOKEN_TYPES] = base[TOKEN_TYPES][TYPE_ORIGINS].clone()
    adapter["clause_head.weight"] = torch.zeros(1, WIDTH * len(CLAUSE_LAYERS))
    adapter["clause_head.bias"] = torch.tensor([-2.0])
    for layer in range(LAYERS):
        for linear in LINEAR_MAPS:
            name = f"bert.encoder.layer.{layer}.{linear}"
            rows, columns = base[f"{name}.weight"].shape
            adapter[f"{name}.lora_up"] = torch.zeros(rows, RANK)
            adapter[f"{name}.lora_down"] = torch.randn(RANK, columns) / columns**0.5
    return adapter


class Grader:
    def __init__(self, base_path, adapter_path=None):
        base = load_file(base_path)
        adapter = load_file(adapter_path) if adapter_path else new_adapter(base)
        self.adapter = {name: tensor.float().requires_grad_() for name, tensor in adapter.items()}
        self.tensors = base | self.adapter
        self.on_widened = lambda name, widened: None

    def save(self, path):
        save_file({name: tensor.detach().half() for name, tensor in self.adapter.items()}, path)

    @torch.no_grad()
    def fit_smoothing(self, examples):
        """Records how far each widened channel peaks above the rest, which set-up evens out before quantising."""
        peaks = {}
        self.on_widened = lambda name, widened: peaks.setdefault(name, []).append(widened.abs().amax(0))
        for example in examples:
            self([example])
        self.on_widened = lambda name, widened: None
        for name, seen in peaks.items():
            peak = torch.stack(seen).amax(0)
            self.adapter[f"{name}.output.dense.smoothing"] = (peak / peak.median()).clamp(min=1).sqrt()

    def linear(self, x, name):
        weight, bias = self.tensors[f"{name}.weight"], self.tensors[f"{name}.bias"]
        if f"{name}.lora_up" not in self.tensors:
            return F.linear(x, weight, bias)
        return LowRankLinear.apply(x, weight, self.tensors[f"{name}.lora_up"], self.tensors[f"{name}.lora_down"], bias)

    def norm(self, x, name):
        weight, bias = self.tensors[f"{name}.LayerNorm.weight"], self.tensors[f"{name}.LayerNorm.bias"]
        return F.layer_norm(x, (WIDTH,), weight, bias, 1e-12)

    def encoder_layer(self, x, name, lengths):
        projections = (self.linear(x, f"{name}.attention.self.{role}") for role in ("query", "key", "value"))
        sequences = zip(*(projection.view(1, -1, HEADS, WIDTH // HEADS).split(lengths, 1) for projection in projections))
        attended = [
            F.scaled_dot_product_attention(*(part.transpose(1, 2) for part in sequence)).transpose(1, 2)
            for sequence in sequences
        ]
        attention = torch.cat(attended, 1).reshape(-1, WIDTH)
        x = self.norm(x + self.linear(attention, f"{name}.attention.output.dense"), f"{name}.attention.output")
        widened = F.gelu(self.linear(x, f"{name}.intermediate.dense"))
        self.on_widened(name, widened)
        return self.norm(x + self.linear(widened, f"{name}.output.dense"), f"{name}.output")

    def __call__(self, examples):
        """Each example's logit, and its clauses' logits. Sequences run end to end, with no padding."""
        lengths = [len(example["ids"]) for example in examples]
        joined = lambda key: torch.tensor([value for example in examples for value in example[key]])
        positions = torch.cat([torch.arange(length) for length in lengths])
        x = self.tensors["bert.embeddings.word_embeddings.weight"][joined("ids")]
        x = x + self.tensors["bert.embeddings.position_embeddings.weight"][positions]
        x = self.norm(x + F.embedding(joined("types"), self.tensors[TOKEN_TYPES]), "bert.embeddings")
        states = []
        for layer in range(LAYERS):
            x = self.encoder_layer(x, f"bert.encoder.layer.{layer}", lengths)
            if layer + 1 in CLAUSE_LAYERS:
                states.append(x)
        logits = self.linear(torch.tanh(self.linear(x[positions == 0], "bert.pooler.dense")), "classifier")[:, 0]
        token_logits = self.linear(torch.cat(states, 1), "clause_head")[:, 0].split(lengths)
        return logits, [clause_means(tokens, example) for tokens, example in zip(token_logits, examples)]


def clause_means(token_logits, example):
    clause_of_token = torch.tensor(example["clauseOfToken"])
    members = (clause_of_token[None] == torch.arange(int(clause_of_token.max()) + 1)[:, None]).float()
    return members @ token_logits / members.sum(1).clamp(min=1)
