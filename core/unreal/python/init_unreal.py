"""Unreal runs this as it starts. `arcbench link --remove` takes the plugin out again."""

from arcbench.link import start

start()
