"""Arcbench in the Unreal editor: the live link, and the parts of the exported script."""
