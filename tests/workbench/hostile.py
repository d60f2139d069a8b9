"""Packs that reach for Python, for other files or for endless work.

benchmarks/commands/check_speed.py times them.
"""

GAME = "game: rumor\n"
RULES = "decide:\n  ballot:\n    rules:\n"
LOOPS = "sum(1 for a in range(9000 + round) for b in range(9999) for c in range(9999))"


def score(expression, more=""):
    return f"{GAME}{RULES}      - id: a\n        score: {expression}\n{more}"


def because(template):
    return score(1, f"        because: {template}\n")


def lines(line, count):
    """`#` stands for each line's number, and `@` for the next."""
    return "".join(line.replace("#", str(n)).replace("@", str(n + 1)) + "\n" for n in range(count))


def grammar(text):
    return {"evil.yaml": GAME + "grammar: evil.lark\n", "evil.lark": text}


# What it is, its files (or just evil.yaml), and a part of the refusal.
_TABLE = {
    "alias bomb": (GAME + "a0: &a0 [x, x]\n" + lines("a@: &a@ [*a#, *a#, *a#, *a#]", 30), "aliases"),
    "Python tag": (GAME + "about: !!python/object/apply:os.system [touch pwned]", "tags"),
    "5,000 brackets in YAML": (GAME + "about: " + "[" * 5000 + "]" * 5000, "nested"),
    "500,000 open brackets": (GAME + "about: " + "[" * 500_000, "nested"),
    "5,000 brackets in an expression": (score("(" * 5000 + "1" + ")" * 5000), "2,000 characters"),
    "900 brackets in an expression": (score("(" * 900 + "1" + ")" * 900), "40 deep"),
    "1,900 signs": (score("-" * 1900 + "1"), "40 deep"),
    "cycle": ({"evil.yaml": "extends: other.yaml", "other.yaml": "extends: evil.yaml"}, "circle"),
    "extends itself": ("extends: ./evil.yaml", "circle"),
    "long chain": (
        {"evil.yaml": "extends: evil0.yaml"}
        | {f"evil{n}.yaml": f"extends: evil{n + 1}.yaml" for n in range(22)},
        "more than 20",
    ),
    "oversized": (GAME + "#" * 2**20, "1 MiB"),
    "extends another kind of file": ({"evil.yaml": "extends: notes.txt", "notes.txt": "x"}, "no shipped"),
    "10,000 unknown keys": (GAME + lines("k#: x", 10_000), "not a key"),
    "99,000 empty examples": (GAME + "examples: [" + "{}," * 99_000 + "]", "198,000 mistakes"),
    "3,000 unknown names": (
        GAME + "params:\n" + lines("  name_#: 1", 3000)
        + RULES + lines("      - {id: r#, score: nmae_#}", 3000),
        "there is no",
    ),
    "import": (score("__import__('os').system('touch pwned')"), "no methods"),
    "open": (score("length(open('notes.txt'))"), "no function `open`"),
    "internals": (score("me.__class__.__mro__"), "has no `__class__`"),
    "lambda": (score("count([lambda x=0:1])"), "no such expression"),
    "internals in a template": (because("It is {me.__init__.__globals__}"), "has no `__init__`"),
    "internals in an unused let": (GAME + "let: {x: me.__class__}", "no such expression"),
    "open in an unused ruleset": (GAME + "rulesets: {r: [{id: a, score: open(1)}]}", "no function `open`"),
    "wide number format": (because("It is {round:999999999}"), "not a number format"),
    "JSON in a template": (because('Reply as {"card":1}'), "write `{{` and `}}`"),
    "long template": (because("x" + "{round}" * 100_000), "20,000 characters"),
    "repeated text": (score("length('a' * 10**10)"), "number is needed"),
    "tower of powers": (score("9 ** 9 ** 9 ** 9"), "too large"),
    "long range": (score("count(range(10 ** 12))"), "10,000 numbers"),
    "loops at load": (score(LOOPS.replace(" + round", "")), "steps"),
    "loops in a rule": (score(LOOPS), "steps"),
    "loops in a reason": (because(f"It is {{{LOOPS}}}"), "steps"),
    "loops in a text": (f"{GAME}decide:\n talk:\n  texts:\n  - id: t\n    say: A {{{LOOPS}}}", "steps"),
    "loops in an event": (
        score(1, "memory: {m: {fields: {}}}\n")
        + f"observe:\n  statement:\n  - id: o\n    forget: m\n    when: {LOOPS} > 0",
        "steps",
    ),
    "doubling text": (score("length(a24)", "let:\n  a0: question\n" + lines("  a@: a# + a#", 24)), "20,000"),
    "let that uses itself": (score("f(1)", "let:\n  f(x): f(x) + 1"), "defined by itself"),
    "doubling formulas": (
        score("f0(round)", "let:\n  f22(x): 1\n" + lines("  f#(x): f@([x]) + f@(record(a=x))", 22)),
        "too many different ways",
    ),
    "doubling types": (score("a22", "let:\n a0: round\n" + lines(" a@: record(p=a#, q=a#)", 22)), "too many"),
    "a million conditions": (
        f"{GAME}{RULES}    - use: r\n      when:\n" + lines("      - round > #", 1000)
        + "rulesets:\n  r:\n" + lines("  - {id: r#, score: 1}", 1000),
        "too many different ways",
    ),
    "grammar outside the folder": (GAME + "grammar: ../other.lark", "own folder"),
    "grammar of another kind": ({"evil.yaml": GAME + "grammar: notes.txt", "notes.txt": "x"}, ".lark file"),
    "grammar import": (grammar("%import .other.WORD"), "may only `%extend`"),
    "grammar override": (grammar('%override WORD: "a"'), "may only `%extend`"),
    "grammar regular expression": (grammar("%extend SAYS: /(a+)+b/"), "regular expression"),
    "grammar repeat": (grammar('%extend _says: "a"~1..99999999'), "no repeat"),
    "grammar optionals": (grammar("%extend _says: " + lines('"w#"?', 40).replace("\n", " ")), "200 phrases"),
    "grammar template": (grammar("t{x}: t{t{x}} x"), "defines none"),
    "grammar recursion": (grammar("%extend _says: _says _says"), "quoted words"),
    "grammar doubling classes": (grammar("%extend SAYS: SHOWS SHOWS"), "one quoted word"),
    "grammar of 500 phrases": (grammar(lines('%extend _says: "w#"', 500)), "200 phrases"),
    "oversized grammar": (grammar('%extend _says: "a"\n' * 5000), "20,000 characters"),
}  # fmt: skip
HOSTILE = {
    name: ({"evil.yaml": files} if isinstance(files, str) else files, refusal)
    for name, (files, refusal) in _TABLE.items()
}
