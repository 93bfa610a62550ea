"""Runs the `korrektur` command with float32 models, to measure what quantization costs."""

from korrektur.cli.app import main
from korrektur.runtime.devices import Device

Device.takes_int8 = False
main()
