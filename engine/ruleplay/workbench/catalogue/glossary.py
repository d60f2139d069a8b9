"""What the names that every game shares mean. A test compiles each example, and misses no function."""

from ruleplay.core.contract.facts import Fact

OUTCOME_NAMES = {
    "score": Fact("The winner's total score", 2.5),
    "margin": Fact("Its lead over the runner-up, if there is one", 0.5),
    "rule": Fact("The id of the deciding rule", "my-rule"),
    "reason": Fact("That rule's `because`", "It pays my seat"),
    "advisor_reason": Fact("The `reason` if the advisor worded it, and otherwise empty", "It helps us both"),
}

FUNCTIONS = {
    "count": ("How many items a list has", "count(n for n in [1, 2, 3] if n > 1) == 2"),
    "sum": ("The total of a list", "sum([1, 2]) == 3"),
    "mean": ("The average of a list", "mean([1, 2]) == 1.5"),
    "min": ("The lowest of a list, or of several numbers", "min(1, 2) == 1"),
    "max": ("The highest of a list, or of several numbers", "max([1, 2]) == 2"),
    "any": ("Whether a test holds for some item", "any(n > 1 for n in [1, 2])"),
    "all": ("Whether a test holds for every item", "all(n > 0 for n in [1, 2])"),
    "first": ("The first item, or nothing", "first([1, 2]) == 1"),
    "last": ("The last item, or nothing", "last([1, 2]) == 2"),
    "unique": ("A list without its repeats", "unique([1, 1, 2]) == [1, 2]"),
    "reversed": ("A list from back to front", "reversed([1, 2]) == [2, 1]"),
    "sorted": ("A list from low to high", "sorted([2, 1]) == [1, 2]"),
    "range": ("The numbers from a start up to, but without, an end", "range(2, 8, 2) == [2, 4, 6]"),
    "join": ("A list as one text", 'join(["a", "b"], ", ") == "a, b"'),
    "values": ("The values of a map", 'values({"a": 1}) == [1]'),
    "best": ("The key with the highest value", 'best({"a": 1, "b": 2}) == "b"'),
    "ranked": ("All keys, from the highest value down", 'ranked({"a": 1, "b": 2}) == ["b", "a"]'),
    "abs": ("A number without its sign", "abs(-2) == 2"),
    "sign": ("-1, 0 or 1", "sign(-2) == -1"),
    "round": ("The nearest whole number, or the nearest with so many decimals", "round(1.26, 1) == 1.3"),
    "floor": ("A number rounded down", "floor(1.8) == 1"),
    "ceil": ("A number rounded up", "ceil(1.2) == 2"),
    "clamp": ("A number held between two others", "clamp(5, 0, 3) == 3"),
    "sqrt": ("The square root", "sqrt(9) == 3"),
    "exp": ("e to this power", "exp(0) == 1"),
    "log": ("The natural logarithm", "log(1) == 0"),
    "sigmoid": ("Log-odds as a chance from 0 to 1", "sigmoid(0) == 0.5"),
    "upper": ("A text in capitals", 'upper("aye") == "AYE"'),
    "lower": ("A text in lower case", 'lower("AYE") == "aye"'),
    "length": ("How many characters a text has", 'length("aye") == 3'),
    "digest": ("A short hash of a text", 'digest("a") != digest("b")'),
    "quote": ("A text in quotes that it can't close, for an advisor's prompt", 'length(quote("a")) == 3'),
    "default": ("The first value, or the second if the first is nothing", "default(first([]), 0) == 0"),
    "record": ("A value with named fields", 'record(cog="Bolt", weight=1).weight == 1'),
    "chance": ("A number from 0 up to 1, fixed by the situation and its labels", 'chance("bluff") < 1'),
}
