"""Join the web sessions of one person into a visitor, at a precision that the user chooses."""
