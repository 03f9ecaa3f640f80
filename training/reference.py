"""Scores reference-pairs.ts's pairs in full precision with Hugging Face's own BERT, for the tests to hold the int8 model to."""

import argparse
import hashlib
import json

import torch
from safetensors.torch import load_file
from transformers import BertConfig, BertForSequenceClassification

from encoder import HEADS, LAYERS, WIDTH
from grader import CLAUSE_LAYERS, TYPE_ORIGINS, Grader, clause_means


def merged_weights(base_path, adapter_path):
    adapter = {name: tensor.float() for name, tensor in load_file(adapter_path).items()}
    weights = load_file(base_path) | adapter
    for name in adapter:
        if name.endswith(".lora_up"):
            layer = name.removesuffix(".lora_up")
            weights[f"{layer}.weight"] = weights[f"{layer}.weight"] + adapter[name] @ adapter[f"{layer}.lora_down"]
    return weights


@torch.no_grad()
def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--base", required=True, help="the stock model.safetensors")
    parser.add_argument("--adapter", default="models/grader-adapter.safetensors")
    parser.add_argument("--pairs", default="training/work/reference-pairs.jsonl")
    parser.add_argument("--out", default="src/node/models/reference-logits.jsonl")
    args = parser.parse_args()

    weights = merged_weights(args.base, args.adapter)
    config = BertConfig(
        hidden_size=WIDTH,
        num_hidden_layers=LAYERS,
        num_attention_heads=HEADS,
        intermediate_size=4 * WIDTH,
        type_vocab_size=len(TYPE_ORIGINS),
        num_labels=1,
    )
    bert = BertForSequenceClassification(config).eval()
    assert not bert.load_state_dict(weights, strict=False).missing_keys
    trained = Grader(args.base, args.adapter)

    with open(args.adapter, "rb") as adapter, open(args.pairs) as pairs, open(args.out, "w") as out:
        print(json.dumps({"adapter": hashlib.sha256(adapter.read()).hexdigest()}), file=out)
        for pair in map(json.loads, pairs):
            tokens = pair.pop("input")
            output = bert(
                torch.tensor([tokens["ids"]]), token_type_ids=torch.tensor([tokens["types"]]), output_hidden_states=True
            )
            states = torch.cat([output.hidden_states[layer][0] for layer in CLAUSE_LAYERS], 1)
            clause_logits = clause_means(states @ weights["clause_head.weight"][0] + weights["clause_head.bias"], tokens)
            logits, (own_clause_logits,) = trained([tokens])
            assert torch.allclose(logits, output.logits[0], atol=1e-3), "grader.py differs from the reference"
            assert torch.allclose(own_clause_logits, clause_logits, atol=1e-3), "grader.py differs from the reference"
            pair["logit"] = round(float(output.logits), 3)
            pair["clauseLogits"] = [round(float(logit), 3) for logit in clause_logits]
            print(json.dumps(pair, ensure_ascii=False), file=out)


if __name__ == "__main__":
    main()
