"""Reads reference-pairs.ts's pairs in full precision with Hugging Face's own BERT, for the tests to hold the int8 models to."""

import argparse
import hashlib
import json

import torch
from safetensors.torch import load_file
from transformers import BertConfig, BertForSequenceClassification, BertModel

from encoder import HEADS, LAYERS, WIDTH, load_base
from embedder import CLS, SEP
from grader import CLAUSE_LAYERS, TYPE_ORIGINS, Grader, clause_means


def merged_weights(base_path, adapter_path):
    adapter = {name: tensor.float() for name, tensor in load_file(adapter_path).items()}
    weights = load_base(base_path) | adapter
    for name in adapter:
        if name.endswith(".lora_up"):
            layer = name.removesuffix(".lora_up")
            weights[f"{layer}.weight"] = weights[f"{layer}.weight"] + adapter[name] @ adapter[f"{layer}.lora_down"]
    return weights


SHAPE = {"hidden_size": WIDTH, "num_hidden_layers": LAYERS, "num_attention_heads": HEADS, "intermediate_size": 4 * WIDTH}


def reference_embedder(base_path, adapter_path):
    weights = {name.removeprefix("bert."): tensor for name, tensor in merged_weights(base_path, adapter_path).items()}
    positions = len(weights["embeddings.position_embeddings.weight"])
    bert = BertModel(BertConfig(**SHAPE, max_position_embeddings=positions), add_pooling_layer=False).eval()
    assert not bert.load_state_dict(weights, strict=False).missing_keys
    return lambda ids: bert(torch.tensor([[CLS, *ids, SEP]])).last_hidden_state[0].mean(0)


@torch.no_grad()
def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--grader-base", required=True, help="the stock model.safetensors")
    parser.add_argument("--embedder-base", required=True)
    parser.add_argument("--embedder-adapter", default="models/embedder-adapter.safetensors")
    parser.add_argument("--adapter", default="models/grader-adapter.safetensors")
    parser.add_argument("--pairs", default="training/work/reference-pairs.jsonl")
    parser.add_argument("--out", default="src/node/models/reference-logits.jsonl")
    args = parser.parse_args()

    weights = merged_weights(args.grader_base, args.adapter)
    config = BertConfig(**SHAPE, type_vocab_size=len(TYPE_ORIGINS), num_labels=1)
    bert = BertForSequenceClassification(config).eval()
    assert not bert.load_state_dict(weights, strict=False).missing_keys
    embed = reference_embedder(args.embedder_base, args.embedder_adapter)
    trained = Grader(args.grader_base, args.adapter)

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
            pair["cosine"] = round(float(torch.cosine_similarity(*map(embed, pair.pop("embedded")), dim=0)), 3)
            print(json.dumps(pair, ensure_ascii=False), file=out)


if __name__ == "__main__":
    main()
