version: "2"

run:
  relative-path-mode: gomod
  allow-serial-runners: true
  build-tags: [hosting]

linters:
  default: standard
  enable: [depguard, errorlint, modernize, nolintlint, unconvert, unparam, usetesting]
  exclusions:
    presets: [std-error-handling]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        battle:
          list-mode: lax
          files: ["${base-path}/battle/**"]
          allow: [linklings/battle]
          deny:
            - {pkg: linklings/, desc: "outside the import table in docs/architecture.md"}
            - {pkg: github.com/hajimehoshi/ebiten, desc: "only game and scenes draw"}
        assets:
          list-mode: lax
          files: ["${base-path}/assets/**"]
          allow: [linklings/assets]
          deny:
            - {pkg: linklings/, desc: "outside the import table in docs/architecture.md"}
            - {pkg: github.com/hajimehoshi/ebiten, desc: "only game and scenes draw"}
        mods:
          list-mode: lax
          files: ["${base-path}/mods/**"]
          allow: [linklings/mods, linklings/saves/busy]
          deny:
            - {pkg: linklings/, desc: "outside the import table in docs/architecture.md"}
            - {pkg: github.com/hajimehoshi/ebiten, desc: "only game and scenes draw"}
        world:
          list-mode: lax
          files: ["${base-path}/game/world/**"]
          allow: [linklings/game/world, linklings/battle]
          deny:
            - {pkg: linklings/, desc: "outside the import table in docs/architecture.md"}
            - {pkg: github.com/hajimehoshi/ebiten, desc: "only game and scenes draw"}
        loader:
          list-mode: lax
          files: ["${base-path}/loader/**"]
          allow: [linklings/loader, linklings/assets, linklings/docs, linklings/mods, linklings/battle, linklings/game/world]
          deny:
            - {pkg: linklings/, desc: "outside the import table in docs/architecture.md"}
            - {pkg: github.com/hajimehoshi/ebiten, desc: "only game and scenes draw"}
        saves:
          list-mode: lax
          files: ["${base-path}/saves/**"]
          allow: [linklings/saves, linklings/battle, linklings/game/world, linklings/link/ruling]
          deny:
            - {pkg: linklings/, desc: "outside the import table in docs/architecture.md"}
            - {pkg: github.com/hajimehoshi/ebiten, desc: "only game and scenes draw"}
        link:
          list-mode: lax
          files: ["${base-path}/link/**"]
          allow: [linklings/link, linklings/battle]
          deny:
            - {pkg: linklings/, desc: "outside the import table in docs/architecture.md"}
            - {pkg: github.com/hajimehoshi/ebiten, desc: "only game and scenes draw"}
        online:
          list-mode: lax
          files: ["${base-path}/online/**", "!${base-path}/online/relay/internal/pages/**"]
          allow: [linklings/online, linklings/link, linklings/battle]
          deny:
            - {pkg: linklings/, desc: "outside the import table in docs/architecture.md"}
            - {pkg: github.com/hajimehoshi/ebiten, desc: "only game and scenes draw"}
        pages:
          list-mode: lax
          files: ["${base-path}/online/relay/internal/pages/**"]
          allow: [linklings/online, linklings/link, linklings/battle, linklings/assets, linklings/loader, linklings/saves]
          deny:
            - {pkg: linklings/, desc: "outside the import table in docs/architecture.md"}
            - {pkg: github.com/hajimehoshi/ebiten, desc: "only game and scenes draw"}
        game:
          list-mode: lax
          files: ["${base-path}/game/**", "!${base-path}/game/world/**"]
          allow: [linklings/game$, linklings/game/internal, linklings/assets]
          deny:
            - {pkg: linklings/, desc: "outside the import table in docs/architecture.md"}
        cmd:
          list-mode: lax
          files: ["${base-path}/cmd/**"]
          deny:
            - {pkg: github.com/hajimehoshi/ebiten, desc: "only game and scenes draw"}

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
