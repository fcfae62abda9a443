"""The Python side of CoEdPilot's model: input format, network, model pack and golden cases."""
