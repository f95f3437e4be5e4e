// Swagger UI takes its dark colours from a class, and not from the system's setting.
const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followTheme);
followTheme();

// With no validatorUrl, Swagger UI sends the document's address to no outside service.
SwaggerUIBundle({ url: "/openapi.json", dom_id: "#explorer", validatorUrl: null, defaultModelsExpandDepth: 0 });
