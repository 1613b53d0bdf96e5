"""2. Precision and recall"""

import numpy as np

from evalkit.practice.exercises import Function, Mistake, Number
from evalkit.practice.quizzes import Question, Quiz


def precision_at(is_positive: np.ndarray, score: np.ndarray, threshold: float) -> float:
    flagged = score >= threshold
    return is_positive[flagged].sum() / flagged.sum()


_IS_POSITIVE = np.array([True, False, True, True, False])
_SCORE = np.array([0.9, 0.7, 0.6, 0.3, 0.1])

EXERCISES = [
    Number(
        name="recall_by_hand",
        question="""Of 50 isolates, 10 are resistant. A model flags 16, and 8 of those turn out
        to be resistant. What is its recall?""",
        answer=8 / 10,
        explanation="""It found 8 of the 10 that are truly resistant. Its precision is another
        matter: 8 of the 16 that it flagged, or 0.5.""",
        hints=[
            "Recall answers the nurse's question. Which isolates is the nurse asking about?",
            "Divide the number found by the number that are truly resistant.",
        ],
        mistakes=[
            Mistake(
                8 / 16,
                """That is precision: you divided by those flagged. Recall divides by those that
                truly are resistant.""",
            ),
            Mistake(8 / 50, "You divided by all the isolates. Recall looks only at the resistant."),
            Mistake(2 / 10, "That is the share that was missed. Recall is the share found."),
            Mistake(10 / 16, "That sets the resistant against the flagged. The found go on top."),
        ],
    ),
    Function(
        name="precision_function",
        question="""Write `precision_at(is_positive, score, threshold)`. The first two are NumPy
        arrays: `True` or `False` for each case, and each case's score. Return the precision when
        every score at or above the threshold is flagged. At least one case will be.""",
        answer=precision_at,
        cases=[
            {"is_positive": _IS_POSITIVE, "score": _SCORE, "threshold": cut}
            for cut in (0.65, 0.6, 0.8, 0.0)
        ],
        explanation="""Pick out the flagged cases, then take the share of them that are positive.
        With a threshold of 0 everyone is flagged, and precision is just the prevalence.""",
        hints=[
            "`score >= threshold` is an array that is `True` for each flagged case.",
            "`is_positive[flagged]` keeps the flagged cases, and `.sum()` counts `True` values.",
        ],
        mistakes=[
            Mistake(
                lambda positive, score, cut: (score[positive] >= cut).mean(),
                "That is recall: you divided by those that truly are positive.",
            ),
            Mistake(
                lambda positive, score, cut: positive[score > cut].mean(),
                "You used `>`. A score exactly on the threshold is flagged too, so use `>=`.",
            ),
            Mistake(
                lambda positive, score, cut: (positive & (score >= cut)).mean(),
                "You divided by all the cases. Precision divides by those flagged.",
            ),
        ],
    ),
    Number(
        name="choose_a_threshold",
        question="""The thyroid clinic insists on finding at least 90% of hypothyroid patients.
        Beyond that, it wants as few needless follow-up tests as possible. Which of the five
        thresholds in the table below should it use?""",
        answer=0.1,
        explanation="""At 0.1 recall is 0.927, and it is the highest of the five thresholds to
        pass 0.9. Fixing a floor for one number and then making the other as good as you can is a
        common and honest way to choose.""",
        hints=[
            "Which column says what share of hypothyroid patients are found?",
            "Cross out the rows with a recall under 0.9. Of the rest, which has the smallest FP?",
        ],
        mistakes=[
            Mistake(0.5, "That has the best precision, but its recall is far below 0.9."),
            Mistake(0.2, "That has the best F1, but it finds 87%, and the clinic asked for 90%."),
            Mistake(0.05, "That finds enough, but so does a threshold with fewer false alarms."),
            Mistake(0.02, "That has the best recall, but also the most needless tests of all."),
        ],
    ),
]

QUIZ = Quiz(
    "precision_and_recall",
    [
        Question(
            text="A flagged patient asks how likely it is that they really are ill. Which number "
            "answers them?",
            right={"Precision": "It is the share of flagged patients who truly are ill: the PPV."},
            wrong={
                "Recall": "Recall starts from the patients who are ill. This patient does not "
                "know yet whether they are one of them.",
                "Specificity": "That is the share of well patients who are cleared. Even when it "
                "is high, most alarms can be false.",
            },
        ),
        Question(
            text="You lower the threshold. What is certain?",
            right={
                "Recall will not fall": "Everyone who was flagged is still flagged, so no found "
                "case is lost."
            },
            wrong={
                "Precision will not rise": "It usually falls, but it rises if the newly flagged "
                "cases happen to be positives.",
                "Accuracy will not rise": "It can go either way, depending on whether the newly "
                "flagged cases are mostly positive.",
            },
        ),
        Question(
            text="A test moves from a specialist clinic to screening the public, where the "
            "disease is far rarer. Its sensitivity and specificity hold. What changes?",
            right={
                "A smaller share of its alarms are real": "Precision falls, because there are "
                "many more well people to raise false alarms on."
            },
            wrong={
                "It finds a smaller share of the ill": "That share is recall, or "
                "sensitivity, which we said holds.",
                "Nothing, since it is the same test": "Precision depends on who is tested as "
                "well as on the test.",
            },
        ),
        Question(
            text="A model flags nobody. What is its precision?",
            right={
                "Undefined, as there are no alarms to judge": "It is 0 divided by 0. "
                "scikit-learn prints 0, but that is a stand-in."
            },
            wrong={
                "1, as it raises no false alarms": "It raises no true ones either, so the "
                "fraction has nothing on top and nothing below.",
                "0, as it finds no cases": "That is its recall. A precision of 0 would mean that "
                "it raised alarms and all were false.",
            },
        ),
        Question(
            revisits=1,
            text="About 5% of the thyroid patients are hypothyroid. What accuracy does a model "
            "need to beat the baseline?",
            right={"Over 95%": "Clearing everyone is right about the other 95%."},
            wrong={
                "Over 50%": "That is the baseline only when the classes are the same size.",
                "Over 5%": "That is the accuracy of flagging everyone. The baseline gives the "
                "commonest label.",
            },
        ),
    ],
)
