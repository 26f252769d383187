"""Whole archives: many articles drafted or checked on every core, in input order."""

from engine.batch.pool import Fault, default_jobs, in_order
from engine.batch.tasks import Task, check_all, draft_all

__all__ = ["Fault", "Task", "check_all", "default_jobs", "draft_all", "in_order"]
