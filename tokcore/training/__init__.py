"""Learning a vocabulary from a corpus. Start with `bpe.py`."""

from tokcore.training.bpe import bpe_training, train_bpe
from tokcore.training.lookup import character_tokenizer, word_tokenizer
from tokcore.training.merge_run import MergeRun
from tokcore.training.runs import MergeStep, PairCount, PruneStep, Run, State
from tokcore.training.unigram import train_unigram, unigram_training
from tokcore.training.unigram_run import UnigramRun
from tokcore.training.wordpiece import train_wordpiece, wordpiece_training

__all__ = [
    "MergeRun",
    "MergeStep",
    "PairCount",
    "PruneStep",
    "Run",
    "State",
    "UnigramRun",
    "bpe_training",
    "character_tokenizer",
    "train_bpe",
    "train_unigram",
    "train_wordpiece",
    "unigram_training",
    "word_tokenizer",
    "wordpiece_training",
]
