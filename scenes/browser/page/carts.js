// Has carts baked, and keeps the bakes, for loader/received_js.go. No promise here fails.
"use strict";

(() => {
	const mostCarts = 4, mostBytes = 128 << 20;
	// The baker's address tells its build, and a game reads only the bakes of its own.
	const program = document.getElementById("baker-wasm").value;

	const done = (request) => new Promise((resolve, reject) => {
		request.onsuccess = request.oncomplete = () => resolve(request.result);
		request.onerror = request.onabort = () => reject(request.error);
	});

	// A cart is too large for localStorage.
	async function transact(mode, work) {
		const opening = indexedDB.open("linklings");
		opening.onupgradeneeded = () => opening.result.createObjectStore("carts", {keyPath: "hash"});
		const database = await done(opening), transaction = database.transaction("carts", mode);
		database.close(); // once the transaction has ended
		const [result] = await Promise.all([work(transaction.objectStore("carts")), done(transaction)]);
		return result;
	}

	const latestFirst = async (carts) => (await done(carts.getAll())).sort((a, b) => b.order - a.order);

	// It is read while the game is fetched. Where storage is refused there are none.
	let stored = transact("readonly", latestFirst).then(
		(all) => all.filter((cart) => cart.program === program).map((cart) => cart.bake), () => []);

	globalThis.linklingsCarts = {
		// stored gives, once, the bakes of earlier visits.
		stored() {
			const bakes = stored;
			stored = Promise.resolve([]);
			return bakes;
		},

		// store makes room by dropping the oldest. A cart that is not kept is offered again after a reload.
		store: (hash, bake) => transact("readwrite", async (carts) => {
			const others = await latestFirst(carts);
			let count = 1, bytes = bake.length;
			for (const other of others) {
				const fits = count < mostCarts && bytes + other.bake.length <= mostBytes;
				if (fits && other.hash !== hash && other.program === program) {
					count++;
					bytes += other.bake.length;
				} else {
					carts.delete(other.hash);
				}
			}
			carts.put({hash, program, bake, order: (others[0]?.order ?? 0) + 1});
		}).catch(console.warn),

		// bake gives {end, output}, where end is "baked", "refused", "cut-off" or "stopped".
		bake(promise, file) {
			const worker = new Worker(document.getElementById("baker-js").value);
			return new Promise((answer) => {
				worker.onmessage = ({data}) => answer(data);
				worker.onerror = () => answer({end: "cut-off"});
				worker.postMessage({program, promise, file}, [file.buffer]);
			}).finally(() => worker.terminate());
		},
	};
})();
