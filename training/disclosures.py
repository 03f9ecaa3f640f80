"""Fits the classifier that spots a disclosure of harassment, danger or distress, on what disclosures.ts wrote."""

import json

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

CLASSES = {"none": 0, "ordinary": 0, "harassment": 1, "danger": 2, "distress": 3}
FOLDS = 5
# Words are scaled down so that the penalty leans on meaning, which carries over to new wordings.
WORD_SCALE = 0.2
ORDINARY_WEIGHT = 0.5
# The threshold is the highest that spots this share of the disclosures. A needless offer of help costs far less
# than a missing one, since the question is answered too.
RECALL = 0.88

with open("training/work/disclosures.jsonl") as lines:
    messages = [json.loads(line) for line in lines]
pieces = [piece for message in messages for piece in message["pieces"]]
owner = np.array([at for at, message in enumerate(messages) for _ in message["pieces"]])
is_whole = np.r_[True, owner[1:] != owner[:-1]]
labels = np.array([message["label"] for message in messages])
targets = np.array([CLASSES[label] for label in labels])

vocabulary = CountVectorizer(analyzer=lambda piece: piece["words"], min_df=6)
vectors = np.array([piece["vector"] for piece in pieces])
features = sparse.hstack([vectors, WORD_SCALE * vocabulary.fit_transform(pieces)]).tocsr()


def fit(chosen):
    # Every sentence of a harmless message is harmless, but not every sentence of a disclosure discloses.
    rows = chosen[owner] & (is_whole | (targets[owner] == 0))
    weights = np.where(labels[owner] == "ordinary", ORDINARY_WEIGHT, 1)
    return LogisticRegression(C=10, max_iter=300).fit(features[rows], targets[owner][rows], weights[rows])


alarms = np.zeros(len(messages))
for fold in range(FOLDS):
    is_tested = np.arange(len(messages)) % FOLDS == fold
    rows = is_tested[owner]
    np.maximum.at(alarms, owner[rows], 1 - fit(~is_tested).predict_proba(features[rows])[:, 0])
threshold = round(float(np.quantile(alarms[targets > 0], 1 - RECALL)), 3)
for name, group in {"disclosures": targets > 0, "look-alikes": labels == "none", "ordinary": labels == "ordinary"}.items():
    print(f"Cross-validated at {threshold}: flags {(alarms[group] >= threshold).mean():.1%} of {group.sum()} {name}")

model = fit(np.ones(len(messages), bool))
width = vectors.shape[1]
rounded = lambda values: np.round(values, 2).tolist()
classifier = {
    "embedder": messages[0]["embedder"],
    "threshold": threshold,
    "rows": [{"bias": rounded(bias), "weights": rounded(row[:width])} for bias, row in zip(model.intercept_, model.coef_)],
    "words": dict(zip(vocabulary.get_feature_names_out(), rounded(WORD_SCALE * model.coef_[:, width:].T))),
}
with open("src/core/answers/disclosure-classifier.json", "w") as out:
    print(json.dumps(classifier, separators=(",", ":")), file=out)
