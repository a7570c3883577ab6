// The Learn page's DOM, for src/bin/app/learn.rs. The worker writes the HTML; this sends it each form's fields, and
// puts its answers in place.
/* global runInSandbox, studyServices */
{
  const LOADING = '<article id="learn"><p class="empty" role="status">Loading the lessons…</p></article>';
  const FAILED = '<article id="learn"><form class="empty"><button value="open">Try again</button></form></article>';

  /** Changes only what differs, so that a slider stays under the finger and a fold stays open. */
  function morph(old, fresh, setValues) {
    if (old.nodeName !== fresh.nodeName || old.name !== fresh.name) return old.replaceWith(fresh);
    if (old.nodeType === Node.TEXT_NODE) return void (old.data === fresh.data || (old.data = fresh.data));
    const { value, checked } = fresh;
    for (const { name } of [...old.attributes]) if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
    freshes.forEach((child, at) => (olds[at] ? morph(olds[at], child, setValues) : old.append(child)));
    olds.slice(freshes.length).forEach((child) => child.remove());
    const isTyping = old === document.activeElement && old.matches("textarea, input:not([type])");
    if (setValues && !isTyping && old.matches("input:not([type=file]), select, textarea")) Object.assign(old, old.type === "radio" ? { checked } : { value });
  }

  const parse = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;

  /** Sets the sliders that a `data-pad` names from where the pointer is on it. */
  function point(pad, { clientX, clientY }) {
    const [across, left, right, down, top, bottom] = pad.dataset.pad.split(" ");
    const [box, { elements }] = [pad.getBoundingClientRect(), pad.closest("form")];
    if (elements[across]) elements[across].value = +left + ((right - left) * (clientX - box.left)) / box.width;
    if (elements[down]) elements[down].value = +top + ((bottom - top) * (clientY - box.top)) / box.height;
  }

  /**
   * @param {HTMLElement} root
   * @param {(action: object, files: File[]) => Promise<object | null>} react answers null after it has shown an error
   */
  function mount(root, react) {
    const queue = [];
    let address;

    function show({ patches }, action) {
      for (const [id, html] of patches) {
        const old = document.getElementById(id);
        if (!old) continue;
        const hadFocus = old.contains(document.activeElement);
        if (id === "learn") {
          old.replaceWith(parse(html));
          const heading = root.querySelector("h1");
          document.title = `${heading.textContent} · Vantage`;
          if (action.verb === "open") scrollTo(0, 0);
          if (hadFocus) Object.assign(heading, { tabIndex: -1 }).focus({ preventScroll: true });
        } else {
          // Values that are about to be overtaken would make the controls jump back.
          morph(old, parse(html), !queue.slice(1).some(({ action }) => action.block === id));
          if (hadFocus && !old.contains(document.activeElement)) old.focus({ preventScroll: true });
        }
      }
      for (const link of root.querySelectorAll("[data-spell-out]")) link.textContent = link.href;
    }

    async function run(job, action) {
      const outcome = JSON.stringify(await runInSandbox(job));
      const fields = { ...fieldsOf(document.getElementById(action.block)), answer: job.code, task: job.task, outcome };
      enqueue({ ...action, verb: "ran", fields });
    }

    /** Actions go one at a time, since each builds on the progress that the last one stored. */
    async function enqueue(action, files = []) {
      const last = queue.length > 1 && queue.at(-1).action;
      if (last && last.verb === "adjust" && action.verb === "adjust" && last.block === action.block) queue.pop();
      if (queue.push({ action, files }) > 1) return;
      root.ariaBusy = "true";
      for (; queue.length; queue.shift()) {
        const [{ action, files }] = queue;
        root.dataset.verb = action.verb;
        const reaction = await react(action, files);
        if (action.address !== address || !root.isConnected) continue;
        if (reaction) show(reaction, action);
        else if (action.verb === "open") root.innerHTML = FAILED;
        if (reaction?.job) run(reaction.job, action);
      }
      root.ariaBusy = "false";
    }

    // A name typed with combining accents has to give the same numbers as one typed with whole letters.
    const fieldsOf = (form) => Object.fromEntries([...new FormData(form ?? undefined)].map(([name, text]) => [name, text.normalize()]));

    function send(verb, form, given = []) {
      const { student = "" } = root.firstElementChild.dataset;
      const action = { verb, address, student, block: form?.getAttribute("id") ?? "", fields: fieldsOf(form), paths: given.map(([path]) => path) };
      enqueue(action, given.map(([, file]) => file));
    }

    const on = (type, selector, handle) =>
      root.addEventListener(type, (event) => {
        const target = event.target.closest(selector);
        if (target) handle(target, event);
      });
    on("submit", "form", (form, event) => {
      event.preventDefault();
      send(event.submitter?.value ?? "adjust", form);
    });
    on("click", "button[type=button][value]", ({ value, form }) => send(value, form));
    on("input", "[data-live] [name]", ({ form }) => send("adjust", form));
    on("change", "[type=file]", (input) => {
      send(input.dataset.verb, input.form, [...input.files].map((file) => [studyServices.pathOf(file), file]));
      input.value = "";
    });
    on("dragover", ".learn:has([data-drop])", (_, event) => event.preventDefault());
    on("drop", ".learn:has([data-drop])", async (_, event) => {
      event.preventDefault();
      const form = root.querySelector("[data-drop]");
      send(form.dataset.drop, form, await studyServices.droppedFiles(event.dataTransfer));
    });
    // A finger that drags is scrolling the page, so only its tap counts.
    for (const type of ["click", "pointermove"]) {
      on(type, "[data-pad]", (pad, event) => {
        if (type === "pointermove" && (event.pointerType === "touch" || !event.buttons)) return;
        point(pad, event);
        send("adjust", pad.closest("form"));
      });
    }
    on("click", "[data-set]", (mark) => {
      const form = mark.closest("form");
      for (const [name, value] of new URLSearchParams(mark.dataset.set)) if (form.elements[name]) form.elements[name].value = value;
      send("adjust", form);
    });
    on("click", "[data-step]", ({ form, dataset }) => {
      form.elements.step.stepUp(Number(dataset.step));
      send("adjust", form);
    });
    on("click", "[data-copy]", async (button) => {
      const link = button.previousElementSibling;
      getSelection().selectAllChildren(link);
      const copied = await navigator.clipboard?.writeText(link.href).then(() => true, () => false);
      button.textContent = copied ? "Copied" : "Selected: now copy it";
    });

    root.innerHTML = LOADING;
    return (to) => {
      address = to;
      send("open");
    };
  }

  let font;
  globalThis.learnServices = {
    mount,
    useFont: (file) => void (font ??= file.arrayBuffer().then((bytes) => document.fonts.add(new FontFace("Lesson Math", bytes)))),
  };
}
