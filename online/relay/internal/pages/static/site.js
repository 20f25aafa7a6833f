// Every page reads well without this. It keeps a live page current, shows times
// in the reader's zone, and makes the links that hold what the relay is never told.
"use strict";

(() => {
	const byId = (id) => document.getElementById(id);
	const fragment = (code, pin) => code || pin ? `#${code}${pin && "." + pin}` : "";

	function showLocalTimes() {
		const toCome = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit", timeZoneName: "short" };
		for (const time of document.querySelectorAll("time")) {
			time.textContent = new Date(time.dateTime).toLocaleString(undefined, time.closest(".starts") ? toCome : { dateStyle: "medium", timeStyle: "short" });
		}
	}

	function offerInvite() {
		const invite = byId("invite");
		if (!invite) {
			return;
		}
		// A link may lack the pin, which over plain HTTP is all that says who the relay is.
		const parts = location.hash.match(/^#?([a-z0-9]{6})?(?:\.?([a-z2-7]{52}))?[.,;!)>]*$/i);
		byId("cut-short").hidden = Boolean(parts);
		const code = parts?.[1] ?? "", pin = parts?.[2] ?? (location.protocol === "http:" ? invite.dataset.pin : "");
		if (byId("play-here")) {
			byId("play-here").hash = parts ? fragment(code, pin) : location.hash;
		}
		const port = location.port || (location.protocol === "https:" ? 443 : 80), link = byId("open-in-game");
		link.classList.toggle("off", !parts);
		if (parts) {
			link.href = `linklings://${location.hostname}:${port}/${code}${pin && "#" + pin}`;
		} else {
			link.removeAttribute("href");
		}
	}

	// A private tournament's page does not hold its code.
	function offerWatching() {
		const link = byId("watch-by-address");
		if (link) {
			link.href = "/join?watch=1" + fragment(location.pathname.split("/").pop(), link.dataset.pin);
			link.hidden = false;
		}
	}

	// A match in a bracket leads to its place in a list, which may be folded.
	function unfoldTarget() {
		const target = byId(location.hash.slice(1)), fold = target?.closest("details");
		if (fold && !fold.open) {
			fold.open = true;
			target.scrollIntoView();
		}
	}

	function enhance() {
		showLocalTimes();
		offerInvite();
		offerWatching();
	}

	const chosen = new Map(); // whether the reader wants each fold open
	addEventListener("click", (event) => {
		const fold = event.target.closest("summary")?.parentElement;
		if (fold) {
			chosen.set(fold.id, !fold.open);
		}
	});

	// replace keeps the reader's folds, scrolling and focus.
	function replace(old, fresh) {
		const controls = "a[href], summary, .tree", name = (control) => control.getAttribute("href") ?? control.closest("[id]").id;
		const focused = old.contains(document.activeElement) && document.activeElement.matches(controls) && name(document.activeElement);
		const scrolled = Array.from(old.querySelectorAll(".tree"), (tree) => [tree.id, tree.scrollLeft]), top = scrollY;
		for (const fold of fresh.querySelectorAll("details")) {
			fold.open = chosen.get(fold.id) ?? (fold.open || Boolean(byId(fold.id)?.open));
		}
		old.replaceWith(fresh);
		enhance();
		scrolled.forEach(([id, left]) => byId(id)?.scrollTo(left, 0));
		Array.from(fresh.querySelectorAll(controls)).find((control) => name(control) === focused)?.focus({ preventScroll: true });
		scrollTo(scrollX, top);
	}

	let shownTag;
	async function refresh() {
		const response = await fetch(location.pathname + location.search, { cache: "no-cache" });
		const tag = response.headers.get("ETag"), text = await response.text();
		if (response.status === 404 || response.ok && (!tag || tag !== shownTag)) {
			shownTag = tag;
			replace(document.querySelector("main"), new DOMParser().parseFromString(text, "text/html").querySelector("main"));
		}
	}

	async function keepCurrent() {
		while (document.querySelector("main[data-live]")) {
			await new Promise((resolve) => setTimeout(resolve, 5000));
			if (!document.hidden && getSelection().isCollapsed) {
				await refresh().catch(() => {}); // the relay may be restarting
			}
		}
	}

	addEventListener("hashchange", () => {
		offerInvite();
		unfoldTarget();
	});
	enhance();
	unfoldTarget();
	keepCurrent();
})();
