// Swagger UI takes its dark colours from a class, and not from the system's setting.
const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followTheme);
followTheme();

// Its own layout adds a second <main>, and repeats the page's header.
const withinPage = ({ React, getComponent }) => ({
  components: {
    WithinPage() {
      const parts = ["SvgAssets", "errors", "AuthorizeBtnContainer", "operations", "Models"];
      const drawn = parts.map((name) => React.createElement(getComponent(name, true), { key: name }));
      return React.createElement("div", { className: "swagger-ui" }, drawn);
    },
  },
});

// With no validatorUrl, Swagger UI sends the document's address to no outside service.
SwaggerUIBundle({
  url: "/openapi.json",
  dom_id: "#explorer",
  plugins: [withinPage],
  layout: "WithinPage",
  validatorUrl: null,
  defaultModelsExpandDepth: 0,
});
