"""The eight audits. This file names every fault: if you are working on one, read no further."""

from dataclasses import replace

from mlcourse.datasets import (
    DriftWorld,
    GapWorld,
    HindsightWorld,
    PopulationWorld,
    SubjectWorld,
    World,
)
from mlcourse.exercises.practicals.auditing.audit import (
    Accuracies,
    Audit,
    Measure,
    Switch,
    numbered,
)

TUMOURS = World(rows=60, features=1000, informative=60)
BIOPSIES = Audit(
    name="audit_biopsies",
    hard=replace(TUMOURS, signal=2.5),
    easy=replace(TUMOURS, signal=5.5),
    measures=numbered("gene", 1000, mean=0, spread=1),
    switches=[
        Switch(
            {"features": 10},
            clue="Go through every step that reads the labels. Which rows does each one see?",
            condition="with just ten genes, all of which matter",
            cause="Among hundreds of useless genes, some agree with the labels by luck. That luck "
            "gets into your claim, so the rows that you score have helped to choose the genes, or "
            "to train the model. Do both afresh in each fold.",
        )
    ],
    given=Accuracies(0.97, 0.77),
    solved=0.77,
)

VISITS = SubjectWorld(rows=300, features=20, informative=10, likeness=0.8)
CLINIC = Audit(
    name="audit_clinic",
    hard=replace(VISITS, signal=1.2),
    easy=replace(VISITS, signal=3.2),
    measures=numbered("gait", 20, mean=50, spread=10),
    renamed={"subject": "patient"},
    switches=[
        Switch(
            {"rows_per_subject": 1},
            clue="Read again whom the model will meet. Are the rows that you score as new to it "
            "as those people will be?",
            condition="with one row for each patient",
            cause="A patient's visits resemble each other, and your claim profits from that: the "
            "model is scored on patients whom it has met. Keep all of a patient's rows on one "
            "side of each split.",
        )
    ],
    given=Accuracies(0.96, 0.72),
    solved=0.72,
)

APPLICATIONS = HindsightWorld(rows=400, features=5, hindsight=3)
LOANS = Audit(
    name="audit_loans",
    hard=replace(APPLICATIONS, signal=0.8),
    easy=replace(APPLICATIONS, signal=2.4),
    measures=[
        Measure("amount", 9000, 1700, -1),
        Measure("months", 42, 7, 0),
        Measure("other_debts", 5200, 1000, -1),
        Measure("rent_share", 0.32, 0.06),
        Measure("card_use", 0.5, 0.1),
    ],
    renamed={"follow_ups": "letters"},
    switches=[
        Switch(
            {"hindsight": 0},
            clue="Picture the moment at which the model must answer. What does each column hold "
            "at that moment?",
            condition="with the column letters as it stood on the day of the application",
            cause="Letters are sent after payments are missed, so the column gives the label away "
            "in the table, and is 0 for every new applicant. Keep it from the model that you "
            "score, and from the model that you return.",
        )
    ],
    given=Accuracies(0.91, 0.63),
    solved=0.76,
)

BATCHES = DriftWorld(rows=600, features=24, informative=12, drift=0.85, memory=16, rows_per_day=2)
BAKERY = Audit(
    name="audit_bakery",
    hard=replace(BATCHES, signal=1.2),
    easy=replace(BATCHES, signal=3.2),
    measures=numbered("sensor", 24, mean=100, spread=15),
    renamed={"date": "baked_on"},
    switches=[
        Switch(
            {"drift": 0},
            clue="The model will meet batches that are not baked yet. What does it know about a "
            "batch that you score, which it cannot know about those?",
            condition="with flour, weather and ovens that never change",
            cause="Batches from neighbouring days resemble each other, and your claim profits from "
            "that: the model has trained on the days around those that it is scored on. Put the "
            "rows in order of time, and score on days that come after the training days.",
        )
    ],
    given=Accuracies(0.89, 0.74),
    solved=0.74,
)

ARRIVALS = GapWorld(rows=500, features=4)
WARD = Audit(
    name="audit_ward",
    hard=replace(ARRIVALS, signal=0.5, telling=0.78),
    easy=replace(ARRIVALS, signal=1.5, telling=0.96),
    measures=[
        Measure("age", 58, 9, 0),
        Measure("pulse", 88, 11, 0),
        Measure("breaths", 19, 3, 0),
        Measure("temperature", 37.5, 0.6, 1),
    ],
    renamed={"test": "blood_test"},
    given=Accuracies(0.87, 0.87),
    solved=0.87,
)

PLOTS = World(rows=40, features=12, informative=12)
VINEYARD = Audit(
    name="audit_vineyard",
    hard=replace(PLOTS, signal=1.5),
    easy=replace(PLOTS, signal=5.0),
    measures=numbered("band", 12, mean=40, spread=6),
    switches=[
        Switch(
            {"rows": 2000},
            clue="On so few rows, luck moves a score by many points. Is good luck as likely as bad "
            "luck to end up in your claim?",
            condition="with 2,000 rows, where luck counts for little",
            cause="Your claim keeps the good luck of a small table. That happens when the rows "
            "that are scored also helped to make or to choose the model, as with the best score "
            "of a search. Score the whole search on rows that it never saw.",
        )
    ],
    given=Accuracies(0.85, 0.71),
    solved=0.71,
)

SCANS = PopulationWorld(rows=600, features=6, informative=6, outsiders=0.75)
WELDS = Audit(
    name="audit_welds",
    hard=replace(SCANS, signal=0.9),
    easy=replace(SCANS, signal=2.2),
    measures=numbered("echo", 6, mean=60, spread=5),
    switches=[
        Switch(
            {"outsiders": 0},
            clue="How did each row get into this table? Will the rows in use arrive in that way?",
            condition="with routine welds alone in the table",
            cause="The archive's welds are far more clear-cut than those that come down the line. "
            "Your claim counts them. Score on routine welds only.",
        )
    ],
    given=Accuracies(0.91, 0.76),
    solved=0.76,
)

REPORTS = HindsightWorld(rows=400, features=6, informative=6, balance=0.3, hindsight=2)
INSURANCE = Audit(
    name="audit_insurance",
    hard=replace(REPORTS, signal=1.1),
    easy=replace(REPORTS, signal=3.1),
    measures=[
        Measure("repair_cost", 3200, 600, -1),
        Measure("car_age", 9, 1.8, 1),
        Measure("days_to_report", 12, 2.4, 0),
        Measure("km_from_home", 40, 8, 0),
        Measure("cover", 15000, 2500, -2),
        Measure("premium", 640, 110, 0),
    ],
    renamed={"follow_ups": "interviews"},
    switches=[
        Switch(
            {"balance": 0.5},
            clue="Could one accident be on both sides of a split?",
            condition="with as many frauds as honest reports",
            cause="Your claim profits from the way in which the rarer class is evened up. Copies "
            "that are made before the split let the model train on rows that it is scored on. "
            "Copy training rows only, or copy none.",
        ),
        Switch(
            {"hindsight": 0},
            clue="What does each column hold at the moment when the model must answer?",
            condition="with the column interviews as it stood on the day of the report",
            cause="Interviews are held during the inquiry that settles the label, and the column "
            "is 0 for every new report. Keep it from the model that you score, and from the model "
            "that you return.",
        ),
    ],
    given=Accuracies(0.94, 0.79),
    solved=0.78,
)

AUDITS = {
    audit.name: audit
    for audit in (BIOPSIES, CLINIC, LOANS, BAKERY, WARD, VINEYARD, WELDS, INSURANCE)
}
