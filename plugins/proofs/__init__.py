"""Show the reasoner's work: a proof of each 0 and 1, the layouts behind a chance, a knowledge base.

All three start from `premises`, which reads what is certain out of the reasoner's beliefs.

- `prover` draws the `findings`, `step_selection` picks the steps, and `steps` says them.
- `layout_weights` weighs what is in doubt, and `weighing` says it.
- `explainer` puts those together for a place or a shot, and `reasons` cuts them to a line.
- `transcription` writes the premises as sentences, which `knowledge_base` answers queries from.
"""
