// Fetches what the first verdict needs, all at once, and starts the page's wasm.
/* global site, wasm_bindgen */
{
  async function start() {
    const code = Promise.all(["app.js", "app_bg.wasm"].map((path) => site.file(path)));
    // Whoever needs one of these asks again, and reports a failure then.
    if (!site.isWhole) for (const path of ["starter.js", "starter_bg.wasm"]) site.packed(path).catch(() => {});
    const [glue, wasm] = await code;
    await site.parsed;
    document.head.append(Object.assign(document.createElement("script"), { textContent: await glue.text() }));
    await wasm_bindgen({ module_or_path: await wasm.arrayBuffer() });
    // Someone who has not asked for an offline copy is not told when there can be none.
    site.offline.keep(false).catch(() => {});
  }

  start().catch(async (error) => {
    await site.parsed;
    const fault = document.getElementById("fault");
    // The page's own code has taken over.
    if (!fault) throw error;
    const isOld = error instanceof WebAssembly.CompileError || !globalThis.DecompressionStream;
    fault.querySelector("p").textContent = isOld ? "This browser is too old for Vantage, which needs WebAssembly SIMD. Update it." : error.message;
    fault.querySelector("p").role = "alert";
    fault.hidden = false;
  });
}
