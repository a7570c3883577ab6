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

  site.supplement = (paths, projectId, project, title, authors) =>
    site.page(Object.fromEntries(paths.map((path) => [path, site.manifest[path]])), async (page) => {
      const element = (tag, properties) => Object.assign(page.createElement(tag), properties);
      page.documentElement.dataset.whole = "";
      if (title || authors) {
        const byline = element("section", { className: "byline", ariaLabel: "Supplement to" });
        byline.append(element("b", { textContent: title }), authors);
        page.body.prepend(byline);
      }
      page.body.append(element("script", { id: projectId, type: "application/octet-stream", textContent: await base64(project) }));
      for (const path of paths) {
        const script = element("script", { type: "application/gzip", textContent: await base64(await site.packed(path)) });
        script.dataset.path = path;
        page.body.append(script);
      }
    });
}
