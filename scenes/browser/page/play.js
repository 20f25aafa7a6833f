// Fetches the game and starts it, or says why it cannot.
"use strict";

(() => {
	const byId = (id) => document.getElementById(id);
	const title = document.title;

	function show(id) {
		byId("cover").hidden = false;
		for (const section of byId("cover").querySelectorAll("section")) {
			section.hidden = section.id !== id;
		}
	}

	// packs are the pictures that have come, and packsComing the promises of them, by name.
	const packs = {}, packsComing = {};

	function fetchPack(name) {
		packsComing[name] ??= get(byId("pack-" + name)).then((response) => response.json()).then((pack) => packs[name] = pack, (error) => {
			delete packsComing[name];
			throw error;
		});
		return packsComing[name];
	}

	// The game stands still until it is given the pack, so a long wait is explained.
	async function waitForPack(name, give) {
		const explain = setTimeout(show, 400, "pictures");
		let pack;
		try {
			pack = await fetchPack(name);
		} catch (error) {
			console.error(error);
			return show("cut-off");
		} finally {
			clearTimeout(explain);
		}
		byId("cover").hidden = true;
		give(pack);
	}

	// The Go program uses this, and adds screen() for tests.
	const linklings = globalThis.linklings = {
		editions: {},
		started() {
			byId("cover").hidden = true;
		},
		needPack(name, give) {
			packs[name] ? give(packs[name]) : waitForPack(name, give);
		},
		reachedLobby() {
			// One that fails is asked for again when it is needed.
			fetchPack("creatures").then(() => fetchPack("battle")).catch(console.warn);
		},
		called() {
			document.title = document.hidden ? "(!) " + title : title;
		},
	};

	// One tab plays at a time, the one opened last, since all share a name and a seat.
	// This reports whether the page was loaded again only to stop its game.
	function shareWithOtherTabs() {
		const playing = "linklings.playing", stoodAside = "linklings.stood-aside";
		try {
			if (sessionStorage.getItem(stoodAside)) {
				sessionStorage.removeItem(stoodAside);
				return true;
			}
			addEventListener("storage", (change) => {
				if (change.key === playing) {
					sessionStorage.setItem(stoodAside, "1");
					location.reload();
				}
			});
			// Of one length, so that it fits in storage that has filled up since.
			localStorage.setItem(playing, Math.random().toFixed(15));
		} catch {
			// Without storage, tabs share nothing.
		}
		return false;
	}

	// A hidden tab gets no frames, and its timers may fire only once a minute. A worker's are not
	// slowed, so it keeps the game ticking, to stay connected and to call the player to a match.
	function tickWhileHidden() {
		const nextFrame = requestAnimationFrame.bind(window), waiting = new Set();
		globalThis.requestAnimationFrame = (run) => {
			const once = (time) => waiting.delete(once) && run(time);
			waiting.add(once);
			return document.hidden ? 0 : nextFrame(once);
		};
		const runWaiting = () => [...waiting].forEach((run) => run(performance.now()));
		new Worker(byId("clock").value).addEventListener("message", () => document.hidden && runWaiting());
		document.addEventListener("visibilitychange", runWaiting);
	}

	function hasWebGL() {
		const context = document.createElement("canvas").getContext("webgl2");
		context?.getExtension("WEBGL_lose_context")?.loseContext();
		return Boolean(context);
	}

	async function get(file) {
		const response = await fetch(file.value);
		if (!response.ok) {
			throw new Error(`${file.value}: ${response.status}`);
		}
		return response;
	}

	async function showProgress(response, size) {
		const reader = response.body.getReader();
		let arrived = 0;
		for (let part = await reader.read(); !part.done; part = await reader.read()) {
			arrived += part.value.length;
			byId("progress").value = arrived / size;
			byId("percent").textContent = Math.floor(100 * arrived / size) + "%";
		}
	}

	async function fetchProgram(go) {
		const file = byId("wasm"), response = await get(file);
		// The response itself is compiled, so that the browser can keep the machine code too.
		const copy = response.clone(), compiling = WebAssembly.instantiateStreaming(response, go.importObject);
		// Counting what arrives takes time, which is worth it only on a slow line.
		const slow = await Promise.race([compiling.then(() => false), new Promise((tell) => setTimeout(tell, 600, true))]);
		const [program] = await Promise.all([compiling, slow ? showProgress(copy, Number(file.dataset.size)) : void copy.body.cancel()]);
		return program.instance;
	}

	async function fetchEdition(file) {
		const response = await get(file);
		linklings.editions[file.dataset.edition] = new Uint8Array(await response.arrayBuffer());
	}

	async function play() {
		if (typeof WebAssembly !== "object") {
			return show("no-wasm");
		}
		if (shareWithOtherTabs()) {
			return show("elsewhere");
		}
		show("loading");
		const go = new Go();
		const fetching = Promise.all([fetchProgram(go), fetchPack("first"), ...Array.from(document.querySelectorAll("[data-edition]"), fetchEdition)]);
		if (!hasWebGL()) {
			return show("no-webgl");
		}
		let program;
		try {
			[program] = await fetching;
		} catch (error) {
			console.error(error);
			return show(error instanceof WebAssembly.CompileError ? "no-wasm" : "cut-off");
		}
		tickWhileHidden();
		try {
			await go.run(program);
		} finally {
			show("stopped");
		}
	}

	for (const button of byId("cover").querySelectorAll("button")) {
		button.addEventListener("click", () => location.reload());
	}
	document.addEventListener("visibilitychange", () => { document.title = title; });
	byId("desktop").hash = location.hash;
	// Another link to this relay differs only after the #, which by itself loads nothing.
	addEventListener("hashchange", () => location.reload());
	// A page that Back has restored has a game that may be out of date.
	addEventListener("pageshow", (event) => event.persisted && location.reload());
	play();
})();
