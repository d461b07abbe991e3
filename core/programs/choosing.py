"""Changing what a workbook is for. No entry is touched, so nothing has to be typed again."""

from core.errors import InputError
from core.model.book import Book, Settings
from core.model.edits import Edit
from core.programs.catalog import catalog_of, jobs_of, programs_of, whole_programs_of
from core.programs.jobs import Job


def jobs_on_offer(book: Book) -> list[Job]:
    """A program that is shown whole offers none: it has their pages already, and a job would narrow it."""
    had = {*jobs_of(book), *(job for program in whole_programs_of(book) for job in program.jobs)}
    return [job for job in catalog_of(book).jobs.values() if job not in had]


def taking_on(book: Book, job: Job) -> Edit:
    if job not in jobs_on_offer(book):
        raise InputError(f"This workbook already has the pages of “{job.title}”.")
    catalog, settings = catalog_of(book), book.form(Settings)
    programs = {*programs_of(book), catalog.program_of(job)}
    edit = Edit(book, f"Take on “{job.title}”")
    edit.set(settings, Settings.programs, tuple(name for name, each in catalog.programs.items() if each in programs))
    return edit.set(settings, Settings.jobs, tuple(each.name for each in (*jobs_of(book), job)))


def showing_every_page(book: Book) -> Edit:
    return Edit(book, "Show every page").set(book.form(Settings), Settings.jobs, None)
