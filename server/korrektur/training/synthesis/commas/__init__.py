"""The Norwegian comma rules, which edited text often breaks."""
