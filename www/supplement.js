// Writes a supplement for src/bin/app/sharing/supplement.rs: this page, with a project and some of the site's files inside.
/* global site */
{
  const base64 = (blob) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve(reader.result.split(",")[1]);
      reader.onerror = () => reject(new Error("One of your files has changed or moved since it was chosen. Open it again."));
      reader.readAsDataURL(blob);
    });

  /** Bytes that are encoded in one task. Base64 takes them in threes. */
  const PIECE = 3 << 19;

  /** An element that holds a file, in parts that stay out of this thread's memory. */
  async function carrier(attributes, blob) {
    const pieces = [];
    for (let start = 0; start < blob.size; start += PIECE) pieces.push(new Blob([await base64(blob.slice(start, start + PIECE))]));
    return new Blob([`<${"script"} ${attributes}>`, ...pieces, `</${"script"}>`]);
  }

  site.supplement = async (paths, projectId, project, title, authors) => {
    const carriers = [await carrier(`id="${projectId}" type="application/octet-stream"`, project)];
    for (const path of paths) carriers.push(await carrier(`type="application/gzip" data-path="${path}"`, await site.packed(path)));
    const sign = (page) => {
      const element = (tag, properties) => Object.assign(page.createElement(tag), properties);
      page.documentElement.dataset.whole = "";
      if (title || authors) {
        const byline = element("section", { className: "byline", ariaLabel: "Supplement to" });
        byline.append(element("b", { textContent: title }), authors);
        page.body.prepend(byline);
      }
    };
    return site.page(Object.fromEntries(paths.map((path) => [path, site.manifest[path]])), sign, carriers);
  };
}
