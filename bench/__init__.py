"""The benchmark behind docs/figures.md. All its traffic stays on loopback."""
