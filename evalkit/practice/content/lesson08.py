"""8. Expected cost"""

from evalkit.practice.exercises import Choice, Function, Mistake, Number
from evalkit.practice.quizzes import Question, Quiz


def threshold_for(miss: float, false_alarm: float) -> float:
    ratio = miss / false_alarm
    return 1 / (1 + ratio)


EXERCISES = [
    Number(
        name="saving_by_hand",
        question="""Of 200 patients, 30 have a resistant infection. A model misses 5 of them and
        raises 40 false alarms. A miss costs 8 and a false alarm costs 1. How much does the model
        save per patient, compared with the baseline?""",
        answer=(170 - 80) / 200,
        explanation="""The model's bill is 8 × 5 + 40 = 80. Flagging nobody costs 8 × 30 = 240 and
        flagging everyone costs 170, so the baseline is 170. The saving is 90 among 200 patients.
        """,
        hints=[
            "Work out three bills: the model's, flagging nobody, and flagging everyone.",
            "Take the model's bill from the smaller of the other two, and divide by the patients.",
        ],
        mistakes=[
            Mistake(
                160 / 200,
                "You compared with flagging nobody. At these prices flagging everyone is cheaper.",
            ),
            Mistake(80 / 200, "That is the model's own cost. Take it from the baseline's."),
            Mistake(
                120 / 200,
                "Flagging everyone is not 200 false alarms: the 30 resistant patients are found.",
            ),
            Mistake(90, "That is the saving on the whole ward. Divide by the number of patients."),
        ],
    ),
    Function(
        name="threshold_from_prices",
        question="""Prices often come in money: say 900 for a miss and 100 for a false alarm.
        Write `threshold_for(miss, false_alarm)`, which returns the chance at which you should
        begin to flag.""",
        answer=threshold_for,
        cases=[
            {"miss": 900, "false_alarm": 100},
            {"miss": 5, "false_alarm": 1},
            {"miss": 2, "false_alarm": 2},
            {"miss": 1, "false_alarm": 19},
        ],
        explanation="""This is the same as `false_alarm / (false_alarm + miss)`. When false alarms
        are the dearer mistake, as in a spam filter, the threshold rises above a half.""",
        hints=[
            "The formula needs the cost ratio. How many false alarms is one miss worth?",
            "Divide the price of a miss by that of a false alarm. Equal prices should give 0.5.",
        ],
        mistakes=[
            Mistake(
                lambda miss, false_alarm: miss / (miss + false_alarm),
                "The prices are the wrong way round. A dearer miss should lower the threshold.",
            ),
            Mistake(
                lambda miss, false_alarm: 1 / (1 + miss),
                "You assumed that a false alarm costs 1. Turn the two prices into a ratio first.",
            ),
            Mistake(
                lambda miss, false_alarm: false_alarm / miss,
                "That is 1 / ratio. One bad loan for every five good ones is a chance of 1 in 6.",
            ),
        ],
    ),
    Choice(
        name="screen_a_town",
        question="""A programme will screen a whole town, where 2% are ill. Its doctors put the
        cost ratio between 25 : 1 and 40 : 1. Change the prevalence in the figure's cell above and
        run it again. Which is cheapest over their range: `"logistic"`, `"tree"` or
        `"flag everyone"`?""",
        answer="tree",
        explanation="""At 2% the crossing moves out to about 53 : 1, so their whole range lies on
        the tree's side. A rarer disease acts like a cheaper miss. The gap is small at the top of
        the range, so check it without peeking before the programme begins.""",
        hints=[
            "Prevalence is given as a share, so use `prevalence=0.02`.",
            "Find where the two curves cross now. Is their range to the left or the right of it?",
        ],
        mistakes=[
            Mistake(
                "logistic",
                """It wins over that range at our own prevalence, and at 20%. With fewer ill
                people to miss, the crossing moves.""",
            ),
            Mistake(
                "flag everyone",
                """Misses are dear, but flagging everyone makes 98 false alarms in every 100
                people. Both curves lie far below the baseline.""",
            ),
        ],
    ),
]

QUIZ = Quiz(
    "expected_cost",
    [
        Question(
            text="A miss is worth 9 false alarms. A model calibrated for this hospital gives an "
            "isolate a 15% chance of being resistant. What is the cheaper call?",
            right={
                "Flag it": "The threshold is 1 / (1 + 9), or 10%. Among 100 such isolates, "
                "flagging costs 85 and clearing costs 9 × 15 = 135."
            },
            wrong={
                "Clear it": "It is probably susceptible, but clearing 100 such isolates means 15 "
                "misses. At 9 each, they cost more than 85 false alarms.",
                "It depends on the prevalence": "A calibrated chance has already taken the "
                "prevalence into account. You need only the prices.",
            },
        ),
        Question(
            text="A model ranks patients well, but 1 / (1 + ratio) gives it far more false alarms "
            "than it should. What do you check first?",
            right={
                "Whether its scores are calibrated": "The formula treats scores as chances. "
                "Class weights, for one, push them too high while leaving the ranking good."
            },
            wrong={
                "Whether its AUC is high": "AUC looks only at the order of the scores. You could "
                "halve them all and it would not move.",
                "Whether a smaller cost ratio would suit it better": "The ratio belongs to the "
                "task. Change the threshold to suit the model, and leave the prices alone.",
            },
        ),
        Question(
            text="A miss costs 5 false alarms, and 30% of cases are positive. Your model costs 0.9 "
            "a case. Is it worth using?",
            right={
                "No, flagging everyone costs less": "That makes false alarms of 70% of the cases, "
                "and costs 0.7. Look at the threshold before you give up on the model."
            },
            wrong={
                "Yes, flagging nobody would cost 1.5": "It would, but the baseline is the cheaper "
                "of the two constant decisions.",
                "Only if its accuracy is above 70 in 100": "Accuracy prices both errors alike, and "
                "you have just said that you do not.",
            },
        ),
        Question(
            text="Two cost curves cross at 20 : 1. Your doctors say that the ratio is between "
            "3 : 1 and 8 : 1. What next?",
            right={
                "Take the one that is lower there": "One model wins across the "
                "whole range, so the exact ratio does not affect which you choose."
            },
            wrong={
                "Make them agree on one ratio first": "They will need one to set a threshold, "
                "but every ratio in their range picks the same model.",
                "Break the tie with AUC": "There is no tie at their prices, and AUC would bring "
                "in other prices of its own.",
            },
        ),
        Question(
            revisits=2,
            text="A model and its threshold move to a hospital where the disease is rarer but "
            "otherwise the same. Which of these falls?",
            right={
                "Precision": "There are fewer ill patients to find and more well ones to flag by "
                "mistake, so a smaller share of the flags are right."
            },
            wrong={
                "Recall": "Recall is counted among the ill alone, however few they are.",
                "Specificity": "Specificity is counted among the well alone, however many.",
            },
        ),
    ],
)
