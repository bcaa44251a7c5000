"""What players see. Every screen is a pure function of saved state and a language."""
