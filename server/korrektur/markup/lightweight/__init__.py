"""What AsciiDoc and Org share. Their lines say where the passages of prose are, and each passage is then scanned."""
