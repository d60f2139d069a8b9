"""The published packs' choices as CLIPS rules, with their default params.

Each is one call, the quickest way in: it asserts the facts, runs the rules, and gives the winner's position.
"""

from collections.abc import Callable, Sequence
from typing import Any

import clips
from real_decisions_inputs import CHECKLIST, STYLES

Port = tuple[Callable[[dict[str, Any]], Sequence[Any]], Callable[[Sequence[Any]], int]]

NOMIC = """
(deftemplate s (slot planned) (slot plan) (slot me) (slot proposer) (slot duty) (slot immutable)
  (slot understood) (slot plain) (slot threshold) (slot gain) (slot trailing)
  (multislot leads) (multislot gains) (multislot most) (multislot winners))
(deftemplate pay (slot who) (slot points) (multislot seats))
(defglobal ?*veto* = FALSE ?*aye* = 0 ?*nay* = 0 ?*required* = "")
(defrule keep-the-plan (s (planned TRUE) (plan ?vote)) => (bind ?*required* ?vote))
(defrule no-speech-duty (s (planned FALSE) (duty TRUE)) => (bind ?*veto* TRUE))
(defrule no-immutable-change (s (planned FALSE) (immutable TRUE)) => (bind ?*veto* TRUE))
(defrule no-unread-clause (s (planned FALSE) (understood FALSE)) => (bind ?*veto* TRUE))
(defrule no-opponent-win (s (planned FALSE) (me ?me) (threshold ?t) (winners $?w) (most $?a ?most $?))
  (test (and (<> (length$ ?a) ?me) (or (>= ?most ?t) (member$ (length$ ?a) ?w)))) => (bind ?*veto* TRUE))
(defrule no-penalty (s (planned FALSE) (me ?me))
  (exists (pay (who ~"random") (points ?p&:(< ?p 0)) (seats $? ?me $?))) => (bind ?*veto* TRUE))
(defrule no-hidden-harm (s (planned FALSE) (plain FALSE)) => (bind ?*veto* TRUE))
(defrule no-equal-gains (s (planned FALSE) (me ?me) (proposer ~?me) (gain ?g&:(> ?g 0)) (gains ?a ?b ?c))
  (test (= ?a ?b ?c)) => (bind ?*veto* TRUE))
(defrule back-catch-up (s (planned FALSE) (trailing TRUE) (me ?me) (proposer ?by) (leads $?leads))
  (test (>= (nth$ (+ ?by 1) ?leads) 0))
  (exists (pay (who "below_leader"|"last") (points ?p&:(> ?p 0))
    (seats $?seats&:(and (member$ ?me ?seats) (not (member$ ?by ?seats))))))
  => (bind ?*aye* (+ ?*aye* 2)))
(defrule back-direct-benefit (s (planned FALSE) (me ?me) (gain ?g&:(> ?g 0)))
  (exists (pay (who "seat"|"leader") (points ?p&:(> ?p 0)) (seats $? ?me $?))) => (bind ?*aye* (+ ?*aye* 2)))
(defrule otherwise-nay (s (planned FALSE)) => (bind ?*nay* 1))
(deffunction choose (?voting ?me ?turn ?proposer ?plan-turn ?plan-hash ?plan-vote ?hash ?duty ?immutable
    ?understood ?plain ?threshold ?leads ?gains ?most ?winners $?payments)
  (bind ?*veto* FALSE) (bind ?*aye* 0) (bind ?*nay* 0) (bind ?*required* "")
  (assert (s (planned (and ?voting (= ?turn ?plan-turn) (eq ?hash ?plan-hash))) (plan ?plan-vote) (me ?me)
    (proposer ?proposer) (duty ?duty) (immutable ?immutable) (understood ?understood) (plain ?plain)
    (threshold ?threshold) (gain (nth$ (+ ?me 1) ?gains)) (trailing (< (nth$ (+ ?me 1) ?leads) 0))
    (leads ?leads) (gains ?gains) (most ?most) (winners ?winners)))
  (bind ?at 1)
  (while (< ?at (length$ ?payments))
    (bind ?end (+ ?at 2 (nth$ (+ ?at 2) ?payments)))
    (assert (pay (who (nth$ ?at ?payments)) (points (nth$ (+ ?at 1) ?payments))
      (seats (subseq$ ?payments (+ ?at 3) ?end))))
    (bind ?at (+ ?end 1)))
  (run) (retract *)
  (if (neq ?*required* "") then (if (eq ?*required* "aye") then 0 else 1)
    else (if (or ?*veto* (> ?*nay* ?*aye*)) then 1 else 0)))
"""

RUMOR = """
(deftemplate me (slot role) (slot clue) (slot lie))
(deftemplate option (slot at) (slot side) (slot count))
(defglobal ?*required* = -1 ?*first* = 0)
(deffunction add (?at ?points)
  (bind ?*first* (if (= ?at 0) then (+ ?*first* ?points) else (- ?*first* ?points))))
(defrule saboteur-inverts (me (role "saboteur") (lie ?lie)) (option (at ?at) (side ?lie))
  => (bind ?*required* ?at))
(defrule lead-too-small (me (role ~"saboteur") (clue ?clue)) (option (at ?at) (side ?clue) (count ?ours))
  (option (side ~?clue) (count ?theirs&:(< 0 (- ?theirs ?ours) 1))) => (bind ?*required* ?at))
(defrule first-hand-count (option (at ?at) (count ?count)) => (add ?at ?count))
(defrule own-clue-breaks-ties (me (clue ?clue)) (option (at ?at) (side ?clue)) => (add ?at 0.5))
(deffunction choose (?role ?clue ?lie ?options ?first-hand)
  (bind ?*required* -1) (bind ?*first* 0)
  (assert (me (role ?role) (clue ?clue) (lie ?lie)))
  (foreach ?side ?options
    (bind ?count (if (eq ?side ?clue) then 1 else 0))
    (foreach ?heard ?first-hand (if (eq ?heard ?side) then (bind ?count (+ ?count 1))))
    (assert (option (at (- ?side-index 1)) (side ?side) (count ?count))))
  (run) (retract *)
  (if (>= ?*required* 0) then ?*required* else (if (>= ?*first* 0) then 0 else 1)))
"""

_FEATURES = tuple(dict.fromkeys(CHECKLIST + STYLES))
_SLOTS = " ".join(f"(slot {name})" for name in _FEATURES)
_FILLED = " ".join(f"({name} (nth$ (+ ?at {place}) ?jokes))" for place, name in enumerate(_FEATURES))
_STYLED = " ".join(f"({name} ?{name})" for name in STYLES)
_STYLE_SUM = " ".join(f"(* ?{name} (nth$ {place} ?*style*))" for place, name in enumerate(STYLES, 1))
COGS = f"""
(deftemplate joke {_SLOTS} (slot subjects))
(defglobal ?*score* = 0 ?*style* = (create$))
(deffunction add (?points) (bind ?*score* (+ ?*score* ?points)))
(defrule specific (joke (specificity ?x)) => (add (* 1.5 ?x)))
(defrule surprising (joke (surprise ?x)) => (add ?x))
(defrule contrast (joke (contrast ?x&:(> ?x 0))) => (add ?x))
(defrule callback (joke (prompt_fit ?x&:(>= ?x 0.1))) => (add ?x))
(defrule economical (joke (economy ?x)) => (add ?x))
(defrule generic (joke (vagueness ?x&:(> ?x 0))) => (add (- 0 ?x)))
(defrule repeated-idea (joke (repetition ?x&:(> ?x 0))) => (add (* -2.5 ?x)))
(defrule merely-random (joke (prompt_fit ?x&:(< ?x 0.1)) (contrast ?y&:(< ?y 0.1))) => (add -0.3))
(defrule czar-liked-the-subject (joke (subjects ?x&~nil)) => (add (* 0.5 ?x)))
(defrule czar-liked-the-style (joke (subjects ~nil) {_STYLED}) => (add (* 0.5 (+ {_STYLE_SUM}))))
(deffunction choose (?style ?jokes)
  (bind ?*style* ?style) (bind ?best -1000) (bind ?winner 0) (bind ?at 1)
  (while (< ?at (length$ ?jokes))
    (bind ?*score* 0)
    (bind ?joke (assert (joke {_FILLED}
      (subjects (if (> (length$ ?style) 0) then (nth$ (+ ?at {len(_FEATURES)}) ?jokes) else nil)))))
    (run) (retract ?joke)
    (if (> ?*score* (+ ?best 1e-9)) then (bind ?best ?*score*) (bind ?winner (div ?at {len(_FEATURES) + 1})))
    (bind ?at (+ ?at {len(_FEATURES) + 1})))
  ?winner)
"""


def _chooser(program: str) -> Callable[[Sequence[Any]], int]:
    environment = clips.Environment()
    for construct in program.strip().split("\n(def"):
        environment.build(construct if construct.startswith("(") else f"(def{construct}")
    choose = environment.find_function("choose")
    return lambda arguments, _keep_alive=environment: choose(*arguments)


def nomic() -> Port:
    def arrange(given: dict[str, Any]) -> Sequence[Any]:
        *plain, payments = given.values()
        flat = [item for p in payments for item in (p["who"], p["points"], len(p["seats"]), *p["seats"])]
        return (*plain, *flat)

    return arrange, _chooser(NOMIC)


def rumor() -> Port:
    return lambda given: tuple(given.values()), _chooser(RUMOR)


def cogs() -> Port:
    def arrange(given: dict[str, Any]) -> Sequence[Any]:
        """CLIPS has no nested lists, so it is also spared the sums over past rounds."""
        style = [sum(row[name] for row in given["past"]) for name in STYLES] if given["past"] else []
        jokes = []
        for joke in given["jokes"]:
            subjects = sum(each["won"] - sum(each["lost"]) / len(each["lost"]) for each in joke["likeness"])
            jokes += [*(joke[name] for name in _FEATURES), float(subjects)]
        return style, jokes

    return arrange, _chooser(COGS)


CLIPS_PORTS = {"vote-plan": nomic, "immutable-clue": rumor, "consensus-editor": cogs}
