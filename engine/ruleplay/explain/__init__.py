"""Why a decision came out as it did, and why not otherwise."""

from ruleplay.core.audit.explanation import CandidateAccount, Explanation, RuleAccount, explain
from ruleplay.explain.words import in_words

__all__ = ["CandidateAccount", "Explanation", "RuleAccount", "explain", "in_words"]
