# Go and make are the only prerequisites; .ci/setup installs the rest on demand.
export CGO_ENABLED := 0
export GOFLAGS := $(shell go env GOFLAGS) -trimpath
BIN := .build/bin

.PHONY: play demo build browser browser-cart test hosting campaign curve desync chaos damage lua ai balance levels fuzz bench bench-battle bench-game bench-browser bench-relay dist generate pictures contact-sheet lint

play:
	@if [ "$$(uname)" = Linux ] && [ -z "$$DISPLAY" ]; then \
		echo "There is no display to open a window on, so here is a tournament between bots."; \
		$(MAKE) --no-print-directory demo; \
	else \
		{ sh .ci/setup play || echo "Going on without them."; } && \
		$(MAKE) --no-print-directory build browser && $(BIN)/linklings; \
	fi

demo: build
	$(BIN)/linklings demo

build:
	go build -o $(BIN)/ ./cmd/linklings ./cmd/linklings-relay

# The game for browsers. Both programs look for this folder beside themselves.
browser:
	go run ./cmd/internal/browser $(BIN)/linklings-browser

test browser-cart hosting campaign desync chaos fuzz bench-game bench-browser bench-relay: export LINKLINGS_LAN_BIND := 127.0.0.1

# Many tests wait on sockets and processes, so more packages run at once than a small machine has cores.
# .ci/run vets the code in a step of its own.
test: export RAPID_SEED ?= 1
test:
	@sh .ci/setup test
	go test -p 4 -vet=off ./...

# Routers, proxies, a certificate authority and the packages, all real. It needs Debian and root.
hosting:
	@sh .ci/setup test
	@sh .ci/setup hosting
	go test -tags hosting -run '^TestHosting' ./cmd/...

# The long runs, which docs/contributing.md describes.
browser-cart:
	@sh .ci/setup test
	go test ./scenes/browser -run Cart -cart

campaign:
	go test ./scenes/internal/pilot -v -timeout 1h -presses 1000000 -finish-every 1 -whole-story

curve:
	go test ./scenes/internal/pilot -v -timeout 1h -run Curve -curve $(or $(RUNS),36) -difficulty "$(DIFFICULTY)"

desync:
	GOGC=1000 go test ./link -cpu 1 -v -timeout 2h -run NoDesync -battles 100000

chaos:
	go test ./cmd/linklings-relay -v -timeout 1h -run Chaos -tournaments 200

damage:
	go test ./online/relay -timeout 2h -run CostsOnlyItsOwn -all-damage

lua:
	@sh .ci/setup test
	go test ./mods/script/internal/sandbox -v -timeout 1h -run Generated -programs 20000

ai:
	AI_BATTLES=100 go test ./battle -v -timeout 2h -run WinRates
	AI_BATTLES=100 go test ./loader -v -timeout 2h -run WhatReviewsAreWorth

balance:
	go run ./loader/internal/balance

levels:
	go run ./loader/internal/balance -tune assets/editions

FUZZTIME ?= 30s
fuzz:
	@for package in $$(go list ./...); do \
		for target in $$(go test $$package -list '^Fuzz' | grep '^Fuzz'); do \
			echo "$$package $$target"; \
			go test $$package -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 5s || exit 1; \
		done; \
	done

# The figures of docs/performance.md. They need a machine with nothing else to do.
bench: bench-battle bench-game bench-browser bench-relay

bench-battle:
	battle/since_release.sh
	battle/speed.sh

bench-game:
	@sh .ci/setup test
	go test -run '^$$' -bench . -benchtime 20x ./loader
	go test -p 1 -run '^$$' -bench . -benchtime 1x ./scenes $(addprefix ./scenes/internal/,fight overworld onlinetab)

bench-browser:
	@sh .ci/setup test
	go test -run '^$$' -bench . -benchtime 1x ./scenes/browser

bench-relay:
	go test -run '^$$' -bench . ./online/relay/internal/pages ./online/relay/internal/history
	go run ./cmd/internal/load --rated

# ENET may name a folder of libraries to bundle; see docs/contributing.md.
dist:
	go run ./cmd/internal/dist -enet "$(ENET)"

generate:
	go generate ./...

pictures:
	go test -count=1 -v -run 'EveryTab|PlayedAndThenReplayed' ./scenes/internal/launcher ./scenes/internal/fight
	cp .build/shots/launcher.png docs/img/launcher.png
	cp .build/shots/fight-moves-dusk.png docs/img/battle.png
	go test -count=1 ./scenes/internal/overworld -run Film -film "$(CURDIR)/docs/img/film.gif"
	$(MAKE) contact-sheet MOVES='^(singe|hot_hoop|pyre_wheel|breaker|noon_bloom|seance|bonk|anvil_blow)\b'
	cp .build/shots/moves-01.png docs/img/moves.png

# MOVES is a regular expression for their ids.
MOVES ?= .
contact-sheet:
	@sh .ci/setup test
	rm -f .build/shots/moves-*.png
	go test -count=1 ./scenes/internal/fight -run ContactSheet -contact-sheet '$(MOVES)'

LINTER_VERSION := v2.15.0
LINTER := $(shell go env GOCACHE)-tools/golangci-lint-$(LINTER_VERSION)/golangci-lint

lint: $(LINTER)
	"$(LINTER)" run ./...

$(LINTER):
	GOBIN="$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)
