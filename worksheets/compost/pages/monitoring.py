"""The Monitoring page: the samples and inspections of NR 502.12(15)(a), and what is due next."""

from collections.abc import Iterator
from dataclasses import replace

from core.layout.blocks import Block, Column, Hint, Section, Table, column
from core.model.book import Book
from core.programs.catalog import Deadline
from worksheets.compost.calc.duties import ever_owes
from worksheets.compost.calc.schedules import (
    monitoring_deadlines,
    sampled_tons,
    sampled_yards,
    sampled_years,
    samples_needed,
    samples_taken,
)
from worksheets.compost.pages.folding import duty_sheet
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.laboratory import ResultField
from worksheets.compost.records.monitoring import Frequency, Inspection, LeachateSample, Sampling
from worksheets.compost.rules import design_standards, monitoring
from worksheets.compost.rules.monitoring import monitoring_exemption
from worksheets.compost.terms import Duty


def sampling_frequency(book: Book) -> Iterator[Block]:
    """The one answer that both the plan and the sampling schedule go by."""
    sampling = book.form(Sampling)
    yield sampling.frequency
    if sampling.frequency.value is Frequency.APPROVED:
        yield from (sampling.approved, sampling.approved_on, sampling.approval)


def layout(book: Book) -> Iterator[Block]:
    sampling, owed = book.form(Sampling), ever_owes(book, Duty.SAMPLING)
    excused = "" if owed.is_true else owed.reasons()[0]
    due: list[Column[Deadline]] = [
        Column("Next", lambda row: row.title, width=2.5),
        Column("Due by", lambda row: row.due.text),
    ]
    yield Section(
        "What is due",
        [
            book.form(Approval).opened,
            Table("Due", list(monitoring_deadlines(book)), due, empty="Nothing until the site opens."),
        ],
    )
    years: list[Column[int]] = [
        Column("Year", str),
        Column("Produced (tons)", lambda year: sampled_tons(book, year).tons, numeric=True),
        Column("Produced (cy)", lambda year: sampled_yards(book, year), numeric=True),
        Column("Samples needed", lambda year: samples_needed(book, year), numeric=True),
        Column("Samples taken", lambda year: samples_taken(book, year), numeric=True),
    ]
    table = Table("Samples by year", sampled_years(book), years, empty="No compost is finished yet.")
    yield Section(
        "Finished compost",
        [*sampling_frequency(book), table, sampling.public],
        citation="NR 502.12(15)(a)1.",
        folded=excused,
    )
    results = [
        replace(column(field), numeric=isinstance(field, ResultField)) for field in LeachateSample.fields.values()
    ]
    leachate: list[Block] = [
        Hint("Take each sample unfiltered, from the basin or tank."),
        Table("Leachate samples", book.rows(LeachateSample), results, kind=LeachateSample),
    ]
    yield Section("Leachate", leachate, citation="NR 502.12(15)(a)2.", folded=excused)
    columns = [column(field, width=1.8 if field is Inspection.findings else 1) for field in Inspection.fields.values()]
    yield Section(
        "Inspections",
        [Table("Inspections", book.rows(Inspection), columns, kind=Inspection)],
        citation="NR 502.12(15)(a)4.",
    )


MONITORING = duty_sheet(
    "monitoring",
    "Sampling and inspections",
    "NR 502.12(15)(a)",
    waiver=monitoring_exemption,
    short="Monitoring",
    layout=layout,
    rules=[
        monitoring.sampling_frequency,
        monitoring.results_public,
        monitoring.leachate_sampling,
        monitoring.leachate_results,
        monitoring.storm_water_inspections,
        monitoring.other_discharge_inspections,
        design_standards.inspection_work,
    ],
)
