declare module "lazy:*" {
  const script: import("./lazy").LazyScript;
  export default script;
}
