"""Why a decision came out as it did, and why not otherwise."""

from ruleplay.core.audit.explanation import CandidateExplanation, Explanation, RuleExplanation, explain
from ruleplay.explain.words import in_words

__all__ = ["CandidateExplanation", "Explanation", "RuleExplanation", "explain", "in_words"]
