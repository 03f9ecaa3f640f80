"""A six-layer BERT with low-rank updates, and the loop that trains them on every core. Both models are built on it."""

import argparse
import json
import math
import multiprocessing
import os
import time

import torch
import torch.nn.functional as F
from safetensors.torch import load_file, save_file

LAYERS, HEADS, WIDTH, RANK = 6, 12, 384, 32
LINEAR_MAPS = (
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)
TOKEN_TYPES = "bert.embeddings.token_type_embeddings.weight"
WARM_UP_STEPS = 30


def read_lines(path):
    with open(path) as lines:
        return [json.loads(line) for line in lines]


def load_base(path):
    """An embedder's tensors lack the prefix that a classifier's have."""
    prefixed = lambda name: name if name.startswith(("bert.", "classifier")) else f"bert.{name}"
    return {prefixed(name): tensor.float() for name, tensor in load_file(path).items()}


def packed(weight):
    scales = weight.abs().amax(1).clamp(min=1e-8).double() / 127
    levels = torch.quantize_per_channel(weight.contiguous(), scales, torch.zeros(len(scales)).long(), 0, torch.qint8)
    return torch.ops.quantized.linear_prepack(levels, None)


def product(x, weight):
    """x·weightᵀ in eight bits. Rows are scaled alike first, since gradients differ by orders of magnitude."""
    scales = torch.linalg.vector_norm(x, dim=1, keepdim=True).clamp(min=1e-20)
    return torch.ops.quantized.linear_dynamic(x / scales, weight, True).mul_(scales)


class LowRankLinear(torch.autograd.Function):
    """x(W + up·down)ᵀ + b, with no gradient for W. Eight bits train 1.7 times as fast, at a cosine of 0.997 to the true gradient."""

    @staticmethod
    def forward(ctx, x, up, down, bias, merged):
        ctx.save_for_backward(x, up, down)
        ctx.transposed = merged[1]
        return product(x, merged[0]).add_(bias)

    @staticmethod
    def backward(ctx, grad):
        x, up, down = ctx.saved_tensors
        return product(grad, ctx.transposed), grad.T @ (x @ down.T), (grad @ up).T @ x, grad.sum(0), None


class Encoder:
    def __init__(self, base_path, adapter_path=None):
        base = load_base(base_path)
        adapter = load_file(adapter_path) if adapter_path else self.new_adapter(base)
        self.adapter = {name: tensor.float().requires_grad_() for name, tensor in adapter.items()}
        self.tensors = base | self.adapter
        # The eight-bit weights of the current step. With None, the model runs in full precision.
        self.merged = None
        self.on_widened = lambda name, widened: None

    def new_adapter(self, base):
        adapter = {name: tensor.clone() for name, tensor in base.items() if name.endswith(".bias") or "LayerNorm" in name}
        for layer in range(LAYERS):
            for linear in LINEAR_MAPS:
                name = f"bert.encoder.layer.{layer}.{linear}"
                rows, columns = base[f"{name}.weight"].shape
                adapter[f"{name}.lora_up"] = torch.zeros(rows, RANK)
                adapter[f"{name}.lora_down"] = torch.randn(RANK, columns) / columns**0.5
        return adapter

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
        up, down = self.tensors[f"{name}.lora_up"], self.tensors[f"{name}.lora_down"]
        if self.merged is None:
            return F.linear(x, torch.addmm(weight, up, down), bias)
        if name not in self.merged:
            merged = torch.addmm(weight, up, down).detach()
            self.merged[name] = packed(merged), packed(merged.T)
        return LowRankLinear.apply(x, up, down, bias, self.merged[name])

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

    def states(self, ids, types):
        """Every token's state after each layer. The sequences run end to end, with no padding."""
        lengths = [len(sequence) for sequence in ids]
        joined = lambda sequences: torch.tensor([value for sequence in sequences for value in sequence])
        x = self.tensors["bert.embeddings.word_embeddings.weight"][joined(ids)]
        x = x + self.tensors["bert.embeddings.position_embeddings.weight"][joined(map(range, lengths))]
        states = [self.norm(x + F.embedding(joined(types), self.tensors[TOKEN_TYPES]), "bert.embeddings")]
        for layer in range(LAYERS):
            states.append(self.encoder_layer(states[-1], f"bert.encoder.layer.{layer}", lengths))
        return states


def arguments(description, rate):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("epochs", nargs="*", help="files of examples, one an epoch; with none, only measures")
    parser.add_argument("--base", required=True, help="the stock model.safetensors")
    parser.add_argument("--start", help="an adapter to continue from")
    parser.add_argument("--held-out", required=True)
    parser.add_argument("--out", required=True)
    parser.add_argument("--rate", type=float, default=rate)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--minutes", type=float, default=math.inf, help="wind down by then, even with steps left")
    torch.manual_seed(1)
    torch.set_num_threads(1)
    return parser.parse_args()


def work(model, steps, learn, steps_taken, args):
    """Takes the next step until none is left. Workers update one shared adapter, so a busy core holds up no other."""
    rates = [args.rate if "lora" in name or name == TOKEN_TYPES or "head" in name else args.rate / 2 for name in model.adapter]
    groups = [{"params": [tensor]} for tensor in model.adapter.values()]
    optimiser = torch.optim.AdamW(groups, weight_decay=0, betas=(0.9, 0.98), fused=True)
    started, losses = time.time(), []
    while True:
        with steps_taken.get_lock():
            step = steps_taken.value
            steps_taken.value += 1
        progress = max(step / len(steps), (time.time() - started) / 60 / args.minutes)
        if progress >= 1:
            return
        for group, rate in zip(optimiser.param_groups, rates):
            group["lr"] = rate * min((step + 1) / WARM_UP_STEPS, 1, 1.3 * (1 - progress))
        model.merged = {}
        losses.append(learn(model, steps[step]))
        torch.nn.utils.clip_grad_norm_(model.adapter.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        if step % 25 == 24:
            print(f"step {step}/{len(steps)}, loss {sum(losses) / len(losses):.3f}, {time.time() - started:.0f} s", flush=True)
            losses.clear()
            model.save(args.out)


def train(model, steps, learn, args):
    """`learn(model, step)` works out one step's gradients and gives its loss."""
    for tensor in model.adapter.values():
        tensor.share_memory_()
    forking = multiprocessing.get_context("fork")
    job = (model, steps, learn, forking.Value("i", 0), args)
    workers = [forking.Process(target=work, args=job) for _ in range(args.workers if steps else 0)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    model.merged = {}
