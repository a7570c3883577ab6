// Runs a student's JavaScript for a job of src/lessons/coding.rs. The code lives in a worker, inside a frame with an
// origin of its own: the origin denies it the site's storage, the frame's policy the network, and the worker the DOM.
{
  const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; worker-src blob:";
  /** Seconds that one of a job's hundreds of cases may take, and that all of them may. */
  const [CASE_LIMIT, JOB_LIMIT] = [3, 30];

  /** The worker's whole program. It is sent as text, so it may use nothing from around it. */
  function examine({ data: { task, code, shape, numbers, places } }) {
    const report = postMessage.bind(self);
    [numbers, places] = [numbers, places].map((bytes) => new Float32Array(bytes.slice().buffer));
    const rows = (length) => Array.from({ length: numbers.length / length }, (_, at) => numbers.subarray(at * length, (at + 1) * length));
    const checked = (value, what) => {
      if (typeof value !== "number" || Number.isNaN(value)) throw new Error(`${what} is ${Number.isNaN(value) ? "NaN. Is there a 0/0?" : `${typeof value}, and should be a number.`}`);
      return value;
    };
    const firstLargest = (values) => values.reduce((best, value, at) => (value > values[best] ? at : best), 0);
    const tasks = {
      distance(distance) {
        const [, viewpoints, length] = shape;
        const views = rows(length);
        return (object) => {
          const query = views[object * viewpoints + places[object]];
          const nearness = views.map((view, at) => (Math.floor(at / viewpoints) === object ? -Infinity : -checked(distance(query, view), "The distance")));
          return Math.floor(firstLargest(nearness) / viewpoints);
        };
      },
      fuse(fuse) {
        const [, views, classes, viewpoints] = shape;
        const all = rows(viewpoints);
        const view = (at) => ({ p: all.slice(at * classes, (at + 1) * classes).map((row) => [...row]), turn: places[at] });
        return (visit) => {
          const scores = fuse(Array.from({ length: views }, (_, at) => view(visit * views + at)));
          if (scores?.length !== classes) throw new Error(`fuse should return a list of ${classes} scores.`);
          return firstLargest(Array.from(scores, (score) => checked(score, "A score")));
        };
      },
    };
    try {
      // The first message starts the clock, once the browser has got the worker going.
      report({});
      const written = new Function(`${code}\n;return typeof ${task} === "function" && ${task};`)();
      if (!written) throw new Error(`Define a function called ${task}.`);
      const decide = tasks[task](written);
      report({ decisions: Array.from({ length: shape[0] }, (_, at) => (report({}), decide(at))) });
    } catch (error) {
      report({ error: String(error) });
    }
  }

  /** The frame's whole program: it starts the worker, and lets only a few plain messages out. */
  function relay({ data: { program, job }, ports: [port] }) {
    const worker = new Worker(URL.createObjectURL(new Blob([`onmessage = ${program}`], { type: "text/javascript" })));
    let left = job.shape[0] + 1;
    const finish = (outcome) => {
      worker.terminate();
      port.postMessage(outcome);
    };
    worker.onmessage = ({ data }) => {
      if (data?.decisions?.length === job.shape[0]) finish({ decisions: Array.from(data.decisions, (decision) => decision >>> 0) });
      else if (data?.error || !left--) finish({ error: String(data?.error ?? "It sent messages of its own.").slice(0, 300) });
      else port.postMessage({});
    };
    worker.onerror = ({ message }) => finish({ error: String(message ?? "This browser cannot run code in isolation.").slice(0, 300) });
    worker.postMessage(job);
  }

  /** @returns {Promise<{decisions: number[]} | {error: string}>} */
  globalThis.runInSandbox = (job) =>
    new Promise((resolve) => {
      const frame = Object.assign(document.createElement("iframe"), { hidden: true, title: "Sandbox" });
      frame.setAttribute("sandbox", "allow-scripts");
      frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><${"script"}>onmessage = ${relay}</${"script"}>`;
      const { port1: port, port2 } = new MessageChannel();
      const finish = (outcome) => {
        [caseTimer, jobTimer].forEach(clearTimeout);
        port.close();
        // A worker ends with the document that started it, whatever it is doing.
        frame.remove();
        resolve(outcome);
      };
      const limit = (seconds, error) => setTimeout(finish, 1000 * seconds, { error });
      const limitCase = () => limit(CASE_LIMIT, `One case took more than ${CASE_LIMIT} seconds. Is there an endless loop?`);
      const jobTimer = limit(JOB_LIMIT, `It took more than ${JOB_LIMIT} seconds in all.`);
      let caseTimer;
      port.onmessage = ({ data }) => {
        clearTimeout(caseTimer);
        if (data.decisions || data.error) finish(data);
        else caseTimer = limitCase();
      };
      frame.onload = () => frame.contentWindow.postMessage({ program: String(examine), job }, "*", [port2]);
      document.body.append(frame);
    });
}
