// The button that copies a hand-in's code. `to_copy` in src/course/export/slides.rs writes the markup.

document.addEventListener("click", async ({ target }) => {
  const box = target instanceof Element && target.matches(".to-copy button") && target.closest(".to-copy");
  if (!box) return;
  const [field, status] = [one("textarea", HTMLTextAreaElement, box), one("[role=status]", HTMLElement, box)];
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    status.textContent = "It has been copied.";
  } catch {
    status.textContent = "The browser would not copy it, so copy it from here.";
  }
});
