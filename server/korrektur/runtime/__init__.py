"""Model manifests, downloads, assembly and ONNX Runtime sessions."""
