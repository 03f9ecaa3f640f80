"""Trains the grader's adapter on the groups that grader-examples.ts wrote. README.md has the commands."""

import random

import torch
import torch.nn.functional as F
from sklearn.metrics import roc_auc_score

from encoder import TOKEN_TYPES, WIDTH, Encoder, arguments, read_lines, train

CLAUSE_LAYERS = (4, 6)
# The stock row that each of the six token types starts from: question or passage.
TYPE_ORIGINS = [0, 1, 0, 1, 0, 0]
# The stock logits span about -11 to 11, far too sure for a cross-entropy to start from.
LOGIT_SCALE = 0.3
GROUPS_PER_STEP = 16
# Smaller forward passes stay in the processor's cache.
GROUPS_PER_PASS = 4
PEAKS_FROM_ONE_IN = 4
# Labels are a model's, and some are wrong.
SMOOTHING = 0.02


class Grader(Encoder):
    """The cross-encoder, with six token types and a clause head."""

    def new_adapter(self, base):
        adapter = super().new_adapter(base)
        adapter["classifier.weight"] = base["classifier.weight"] * LOGIT_SCALE
        adapter["classifier.bias"] *= LOGIT_SCALE
        adapter[TOKEN_TYPES] = base[TOKEN_TYPES][TYPE_ORIGINS].clone()
        adapter["clause_head.weight"] = torch.zeros(1, WIDTH * len(CLAUSE_LAYERS))
        adapter["clause_head.bias"] = torch.tensor([-2.0])
        return adapter

    def __call__(self, examples):
        """Each example's logit, and its clauses' logits."""
        lengths = [len(example["ids"]) for example in examples]
        states = self.states([example["ids"] for example in examples], [example["types"] for example in examples])
        firsts = torch.stack([tokens[0] for tokens in states[-1].split(lengths)])
        logits = self.linear(torch.tanh(self.linear(firsts, "bert.pooler.dense")), "classifier")[:, 0]
        token_logits = self.linear(torch.cat([states[layer] for layer in CLAUSE_LAYERS], 1), "clause_head")[:, 0]
        return logits, [clause_means(tokens, example) for tokens, example in zip(token_logits.split(lengths), examples)]


def clause_means(token_logits, example):
    clause_of_token = torch.tensor(example["clauseOfToken"])
    members = (clause_of_token[None] == torch.arange(int(clause_of_token.max()) + 1)[:, None]).float()
    return members @ token_logits / members.sum(1).clamp(min=1)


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
    labels = [torch.tensor(example["labels"][: len(scores)]).float() for example, scores in zip(group["examples"], clause_logits)]
    answers = torch.stack([clauses.any() for clauses in labels]).float()
    targets = answers * (1 - 2 * SMOOTHING) + SMOOTHING
    loss = F.binary_cross_entropy_with_logits(logits, targets, 0.8 + 0.7 * answers, reduction="sum")
    for scores, clauses in zip(clause_logits, labels):
        loss += 0.15 * F.binary_cross_entropy_with_logits(scores, clauses.ceil(), reduction="sum")
    if answers[0]:
        loss -= logits.log_softmax(0)[0]
        loss -= 0.8 * (clause_logits[0].log_softmax(0) * labels[0]).sum() / labels[0].sum()
    return loss


def batches(groups, size):
    return [groups[start : start + size] for start in range(0, len(groups), size)]


def learn(grader, groups):
    total = 0
    for some in batches(groups, GROUPS_PER_PASS):
        loss = sum(group_loss(*result) for result in run(grader, some)) / GROUPS_PER_STEP
        loss.backward()
        total += loss.item()
    return total


@torch.no_grad()
def measure(grader, groups):
    answered, missed, chunk_first, clause_first = [], [], [], []
    for some in batches(groups, GROUPS_PER_PASS):
        for group, logits, clause_logits in run(grader, some):
            labels = group["examples"][0]["labels"]
            if not any(labels):
                missed.append(float(logits.max()))
                continue
            answered.append(float(logits[0]))
            chunk_first.append(bool(logits[0] >= logits.max()))
            clause_first.append(labels[int(clause_logits[0].argmax())] > 0)
    separation = roc_auc_score([1] * len(answered) + [0] * len(missed), answered + missed)
    share = lambda flags: sum(flags) / len(flags)
    return f"AUC {separation:.3f}, chunk first {share(chunk_first):.3f}, clause first {share(clause_first):.3f}"


def main():
    args = arguments(__doc__, rate=6e-4)
    random.seed(1)
    grader = Grader(args.base, args.start)
    groups = [group for epoch in map(read_lines, args.epochs) for group in random.sample(epoch, len(epoch))]
    train(grader, batches(groups, GROUPS_PER_STEP), learn, args)
    held_out = read_lines(args.held_out)
    grader.fit_smoothing([group["examples"][0] for group in held_out[::PEAKS_FROM_ONE_IN]])
    grader.save(args.out)
    print(measure(grader, held_out))


if __name__ == "__main__":
    main()
