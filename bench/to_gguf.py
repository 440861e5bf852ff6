#!/usr/bin/env python3
"""Convert a SmolLM3 download to GGUF for llama.cpp. Needs `pip install gguf`.

    bench/to_gguf.py MODEL_FOLDER model.gguf && llama-quantize model.gguf model-q4.gguf Q4_0
"""
from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Any

import gguf
import numpy as np

# llama.cpp learns a model's form of tool call from its template, and SmolLM3's writes none.
ANSWER = r"""{{- content.lstrip("\n") + "<|im_end|>\n" -}}"""
ANSWER_WITH_CALLS = (
    r"""{{- content.lstrip("\n") -}}{%- for call in message.tool_calls or [] -%}"""
    r"""{{- '<tool_call>\n{"name": "' + call.function.name + '", "arguments": '"""
    r""" + (call.function.arguments | tojson) + '}\n</tool_call>' -}}{%- endfor -%}{{- "<|im_end|>\n" -}}"""
)


def add_vocabulary(out: gguf.GGUFWriter, folder: Path) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_text(encoding="utf-8"))
    added = {token["content"]: token for token in tokenizer["added_tokens"]}
    ids = tokenizer["model"]["vocab"] | {text: token["id"] for text, token in added.items()}
    tokens = sorted(ids, key=ids.get)

    def kind(text: str) -> gguf.TokenType:
        if text not in added:
            return gguf.TokenType.NORMAL
        return gguf.TokenType.CONTROL if added[text]["special"] else gguf.TokenType.USER_DEFINED

    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre("smaug-bpe")
    out.add_token_list(tokens)
    out.add_token_types([kind(token) for token in tokens])
    special = gguf.SpecialVocab(folder, load_merges=True)
    template = (folder / "chat_template.jinja").read_text(encoding="utf-8")
    special.chat_template = template.replace(ANSWER, ANSWER_WITH_CALLS)
    special.add_to_gguf(out)
    out.add_add_bos_token(False)


def add_weights(out: gguf.GGUFWriter, shard: Path, config: dict[str, Any]) -> None:
    data = np.memmap(shard, dtype=np.uint8, mode="r")
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    index = json.loads(data[8:start].tobytes())
    index.pop("__metadata__", None)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.SMOLLM3, config["num_hidden_layers"])
    for name, entry in index.items():
        first, last = entry["data_offsets"]
        bits = np.asarray(data[start + first : start + last]).view(np.uint16).reshape(entry["shape"])
        target = str(names.get_name(name, try_suffixes=(".weight",)))
        if bits.ndim == 1:
            out.add_tensor(target, (bits.astype(np.uint32) << 16).view(np.float32))
            continue
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            # llama.cpp rotates neighbouring pairs, where Transformers rotates a head's two halves.
            half = config["hidden_size"] // config["num_attention_heads"] // 2
            bits = bits.reshape(-1, 2, half, bits.shape[1]).swapaxes(1, 2).reshape(bits.shape)
        out.add_tensor(target, bits.view(np.uint8), raw_dtype=gguf.GGMLQuantizationType.BF16)


def main() -> None:
    folder = Path(sys.argv[1])
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    out = gguf.GGUFWriter(sys.argv[2], "smollm3")
    out.add_context_length(config["max_position_embeddings"])
    out.add_embedding_length(config["hidden_size"])
    out.add_block_count(config["num_hidden_layers"])
    out.add_feed_forward_length(config["intermediate_size"])
    out.add_head_count(config["num_attention_heads"])
    out.add_head_count_kv(config["num_key_value_heads"])
    out.add_rope_freq_base(config["rope_theta"])
    out.add_layer_norm_rms_eps(config["rms_norm_eps"])
    add_vocabulary(out, folder)
    for shard in sorted(folder.glob("*.safetensors")):
        add_weights(out, shard, config)
    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()


if __name__ == "__main__":
    main()
