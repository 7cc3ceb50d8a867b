appId: app.arcbench.editor
productName: Arcbench
directories:
  # Vite has dist/.
  output: release
# Everything is bundled, so no node_modules are packed.
files:
  - dist/electron/**
  - dist/renderer/**
  - package.json
# The archive is read-only, and the presets are copied into each new project.
extraResources:
  - presets
npmRebuild: false
