"""Nynorsk's official forms, and the Bokmål forms that they take the place of."""
