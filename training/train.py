"""Trains the adapter on the groups that examples.ts wrote, one file an epoch. README.md has the commands."""

import argparse
import json
import math
import multiprocessing
import os
import random
import time

import torch
import torch.nn.functional as F
from sklearn.metrics import roc_auc_score

from grader import TOKEN_TYPES, Grader

GROUPS_PER_STEP = 10
# Smaller forward passes stay in the processor's cache.
GROUPS_PER_PASS = 5
WARM_UP_STEPS = 40
PEAKS_FROM_ONE_IN = 8
# Labels are a model's, and some are wrong.
SMOOTHING = 0.02


def read_groups(path):
    with open(path) as lines:
        return [json.loads(line) for line in lines]


def run(grader, groups):
    """Yields each group with its examples' logits and clause logits."""
    logits, clause_logits = grader([example for group in groups for example in group["examples"]])
    start = 0
    for group in groups:
        end = start + len(group["examples"])
        yield group, logits[start:end], clause_logits[start:end]
        start = end


def group_loss(group, logits, clause_logits):
    """Three lessons from one pass: whether a chunk answers, which chunk ranks first, and which clause."""
    labels = [torch.tensor(example["labels"], dtype=torch.float) for example in group["examples"]]
    answers = torch.stack([clauses.any() for clauses in labels]).float()
    targets = answers * (1 - 2 * SMOOTHING) + SMOOTHING
    loss = F.binary_cross_entropy_with_logits(logits, targets, 1 + 0.5 * answers, reduction="sum")
    for scores, clauses in zip(clause_logits, labels):
        loss += 0.15 * F.binary_cross_entropy_with_logits(scores, clauses.ceil(), reduction="sum")
    if answers[0]:
        loss -= 0.7 * logits.log_softmax(0)[0]
        loss -= 0.8 * (clause_logits[0].log_softmax(0) * labels[0]).sum() / labels[0].sum()
    return loss


@torch.no_grad()
def measure(grader, groups):
    answered, missed, twins, chunk_first, clause_first = [], [], [], [], []
    for start in range(0, len(groups), GROUPS_PER_PASS):
        for group, logits, clause_logits in run(grader, groups[start : start + GROUPS_PER_PASS]):
            labels = group["examples"][0]["labels"]
            if not any(labels):
                missed.append(float(logits.max()))
                continue
            answered.append(float(logits[0]))
            if group["hasTwin"]:
                twins.append(float(logits[1:].max()))
            chunk_first.append(bool(logits[0] >= logits[1 + group["hasTwin"] :].max()))
            clause_first.append(labels[int(clause_logits[0].argmax())] > 0)
    separation = lambda others: roc_auc_score([1] * len(answered) + [0] * len(others), answered + others)
    share = lambda flags: sum(flags) / len(flags)
    return (
        f"AUC near miss {separation(missed):.3f}, twin {separation(twins):.3f}; "
        f"chunk first {share(chunk_first):.3f}, clause first {share(clause_first):.3f}"
    )


def optimiser_for(grader, rate):
    def rate_of(name):
        if name.startswith("clause_head"):
            return 4 * rate
        return rate if "lora" in name or name == TOKEN_TYPES else rate / 2

    groups = [{"params": [tensor], "lr": rate_of(name)} for name, tensor in grader.adapter.items()]
    return torch.optim.AdamW(groups, weight_decay=0, betas=(0.9, 0.98), fused=True)


def work(grader, groups, steps_taken, args):
    """Takes the next step until none is left. Workers update one shared adapter, so a busy core holds up no other."""
    optimiser = optimiser_for(grader, args.rate)
    rates = [group["lr"] for group in optimiser.param_groups]
    steps = len(groups) // GROUPS_PER_STEP
    started, losses = time.time(), []
    while True:
        with steps_taken.get_lock():
            step = steps_taken.value
            steps_taken.value += 1
        progress = max(step / steps, (time.time() - started) / 60 / args.minutes)
        if progress >= 1:
            return
        for group, rate in zip(optimiser.param_groups, rates):
            group["lr"] = rate * min((step + 1) / WARM_UP_STEPS, 1, 1.3 * (1 - progress))
        for start in range(step * GROUPS_PER_STEP, (step + 1) * GROUPS_PER_STEP, GROUPS_PER_PASS):
            loss = sum(group_loss(*result) for result in run(grader, groups[start : start + GROUPS_PER_PASS]))
            (loss / GROUPS_PER_STEP).backward()
            losses.append(loss.item() / GROUPS_PER_PASS)
        torch.nn.utils.clip_grad_norm_(grader.adapter.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        if step % 100 == 99:
            print(f"step {step}/{steps}, loss {sum(losses) / len(losses):.3f}, {time.time() - started:.0f} s", flush=True)
            losses.clear()
            grader.save(args.out)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("epochs", nargs="*", help="files of training groups; with none, only measures")
    parser.add_argument("--base", required=True, help="the stock model.safetensors")
    parser.add_argument("--start", help="an adapter to continue from")
    parser.add_argument("--held-out", required=True)
    parser.add_argument("--out", required=True)
    parser.add_argument("--rate", type=float, default=7e-4)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--minutes", type=float, default=math.inf, help="wind down by then, even with groups left")
    args = parser.parse_args()
    random.seed(1)
    torch.manual_seed(1)
    torch.set_num_threads(1)

    grader = Grader(args.base, args.start)
    for tensor in grader.adapter.values():
        tensor.share_memory_()
    groups = [group for epoch in map(read_groups, args.epochs) for group in random.sample(epoch, len(epoch))]
    forking = multiprocessing.get_context("fork")
    job = (grader, groups, forking.Value("i", 0), args)
    workers = [forking.Process(target=work, args=job) for _ in range(args.workers if groups else 0)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    held_out = read_groups(args.held_out)
    grader.fit_smoothing([group["examples"][0] for group in held_out[::PEAKS_FROM_ONE_IN]])
    grader.save(args.out)
    print(measure(grader, held_out))


if __name__ == "__main__":
    main()
