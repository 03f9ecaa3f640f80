"""Trains the embedder's adapter on what embedder-examples.ts wrote. README.md has the commands."""

import random

import torch
import torch.nn.functional as F
from sklearn.metrics import roc_auc_score

from encoder import Encoder, arguments, read_lines, train

CLS, SEP, WINDOW = 101, 102, 254
SCALE = 20
# A question should be nearer than this to a chunk that answers it, and further from every other. That gives a cosine
# a meaning of its own, which a refusal needs.
NO_ANSWER_COSINE = 0.35
# A step holds several runs of neighbouring chunks: neighbours are the hard negatives, and other runs the easy ones.
RUN, RUNS_PER_STEP = 6, 4
MAX_QUESTIONS_PER_CHUNK = 7
UNANSWERED_PER_STEP = 8
CLAUSES_PER_STEP = 24
CLAUSE_WEIGHT = 0.5
# Smaller forward passes stay in the processor's cache.
TEXTS_PER_PASS = 16


class Embedder(Encoder):
    def __call__(self, texts):
        vectors = []
        for start in range(0, len(texts), TEXTS_PER_PASS):
            ids = [[CLS, *text[:WINDOW], SEP] for text in texts[start : start + TEXTS_PER_PASS]]
            states = self.states(ids, [[0] * len(sequence) for sequence in ids])[-1]
            vectors += [tokens.mean(0) for tokens in states.split([len(sequence) for sequence in ids])]
        return F.normalize(torch.stack(vectors), dim=1)


def nearest_by_tokens(question, chunk_tokens, counts):
    weight = lambda tokens: sum(1 / counts[token] for token in tokens & set(question["ids"]))
    return max(range(len(chunk_tokens)), key=lambda chunk: weight(chunk_tokens[chunk]))


def steps_of(collection):
    """Shares out a collection's chunks, each with some of the questions that it answers or only seems to."""
    chunk_tokens = [set(chunk) for chunk in collection["chunks"]]
    counts = torch.bincount(torch.tensor([token for tokens in chunk_tokens for token in tokens])).tolist()
    answered, unanswered = ([[] for _ in chunk_tokens] for _ in range(2))
    for question in random.sample(collection["questions"], len(collection["questions"])):
        if question["chunks"]:
            answered[question["chunks"][0]].append(question)
        # A sighted near miss differs from its passage by a word, which is for the grader to notice.
        elif question["kind"] != "miss":
            unanswered[nearest_by_tokens(question, chunk_tokens, counts)].append(question)
    starts = range(-random.randrange(RUN), len(chunk_tokens), RUN)
    runs = [range(max(0, start), min(start + RUN, len(chunk_tokens))) for start in random.sample(starts, len(starts))]
    for at in range(0, len(runs), RUNS_PER_STEP):
        chunks = [chunk for run in runs[at : at + RUNS_PER_STEP] for chunk in run]
        questions = [question for chunk in chunks for question in answered[chunk][:MAX_QUESTIONS_PER_CHUNK]]
        misses = [question for chunk in chunks for question in unanswered[chunk]]
        if len(questions) < RUN:
            continue
        best = list({question["clauses"][0] for question in questions})
        others = [index for index, clause in enumerate(collection["clauses"]) if clause["chunk"] in chunks]
        some = lambda items, most: random.sample(items, min(most, len(items)))
        clauses = list({*some(best, CLAUSES_PER_STEP * 2 // 3), *some(others, CLAUSES_PER_STEP // 3)})
        yield collection, questions + some(misses, UNANSWERED_PER_STEP), chunks, clauses


def choice_loss(cosines, is_right):
    return (SCALE * cosines).logsumexp(1) - (SCALE * cosines).masked_fill(~is_right, -1e4).logsumexp(1)


def learn(embedder, step):
    collection, questions, chunks, clauses = step
    asked = embedder([question["ids"] for question in questions])
    marks = lambda key, candidates: torch.tensor([[one in question[key] for one in candidates] for question in questions])
    cosines = F.pad(asked @ embedder([collection["chunks"][chunk] for chunk in chunks]).T, (0, 1), value=NO_ANSWER_COSINE)
    is_right = marks("chunks", chunks)
    loss = choice_loss(cosines, torch.cat([is_right, ~is_right.any(1, keepdim=True)], 1)).mean()
    cosines = asked @ embedder([collection["clauses"][clause]["ids"] for clause in clauses]).T
    is_right = marks("clauses", clauses)
    loss += CLAUSE_WEIGHT * choice_loss(cosines, is_right)[is_right.any(1)].mean()
    loss.backward()
    return loss.item()


@torch.no_grad()
def measure(embedder, collections):
    ranks, answered, unanswered = [], [], []
    for collection in collections:
        cosines = embedder([question["ids"] for question in collection["questions"]]) @ embedder(collection["chunks"]).T
        for question, row in zip(collection["questions"], cosines):
            (answered if question["chunks"] else unanswered).append(float(row.max()))
            if question["chunks"]:
                ranks.append(int((row > row[question["chunks"]].max()).sum()))
    within = ", ".join(f"top {top} {sum(rank < top for rank in ranks) / len(ranks):.3f}" for top in (1, 2, 4, 8))
    return f"{within}; AUC {roc_auc_score([1] * len(answered) + [0] * len(unanswered), answered + unanswered):.3f}"


def main():
    args = arguments(__doc__, rate=1e-3)
    random.seed(1)
    embedder = Embedder(args.base, args.start)
    epochs = [[step for collection in read_lines(path) for step in steps_of(collection)] for path in args.epochs]
    train(embedder, [step for epoch in epochs for step in random.sample(epoch, len(epoch))], learn, args)
    held_out = read_lines(args.held_out)
    embedder.fit_smoothing([text for one in held_out for text in one["chunks"][::10] + [q["ids"] for q in one["questions"][::20]]])
    embedder.save(args.out)
    print(measure(embedder, held_out))


if __name__ == "__main__":
    main()
