appId: app.arcbench.editor
productName: Arcbench
copyright: Copyright © The Arcbench authors
directories:
  # Vite has dist/.
  output: release
  buildResources: build
# Everything is bundled, so no node_modules are packed.
files:
  - dist/electron/**
  - dist/renderer/**
  - package.json
# The archive is read-only, and the presets are copied into each new project.
extraResources:
  - presets
  - LICENSE
  - from: dist/THIRD-PARTY-NOTICES.md
    to: THIRD-PARTY-NOTICES.md
extraMetadata:
  # A .deb must name one. The workflow puts the repository's address here.
  homepage: https://arcbench.invalid
  desktopName: arcbench-editor.desktop
npmRebuild: false
# The app does not update itself.
publish: null
artifactName: ${productName}-${version}-${os}-${arch}.${ext}

win:
  target:
    - { target: nsis, arch: x64 }
    - { target: portable, arch: x64 }
nsis:
  artifactName: ${productName}-${version}-setup.${ext}
  oneClick: false
  allowToChangeInstallationDirectory: true
portable:
  artifactName: ${productName}-${version}-portable.${ext}

mac:
  target:
    - { target: dmg, arch: [arm64, x64] }
  category: public.app-category.developer-tools
  # Apple Silicon calls an app with no signature at all "damaged". An ad-hoc one cannot load Electron's
  # frameworks under the hardened runtime.
  identity: "-"
  hardenedRuntime: false

linux:
  # Only the .deb can install the AppArmor profile that Chromium's sandbox needs on Ubuntu 24.04.
  target: [deb, tar.gz]
  # The .deb puts this name on PATH, and `arcbench` is the command line.
  executableName: arcbench-editor
  # As a scalable icon. Desktops do not look for one as large as build/icon.png.
  icon: renderer/icon.svg
  syncDesktopName: true
  category: Development
  maintainer: The Arcbench authors <authors@arcbench.invalid>
  vendor: The Arcbench authors
