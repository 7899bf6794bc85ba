"""Invoices, as the rest of the service sees them."""
from dataclasses import dataclass
from datetime import date


@dataclass
class Invoice:
    number: str
    total_cents: int
    due: date
    paid: bool = False
