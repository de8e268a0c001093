// The modules that the site's builder writes to `vendor/`.

declare module "*/vendor/parts.js" {
  export const modules: Record<string, () => Promise<any>>;
  export const downloads: Record<string, { url: URL; size: number }>;
  export const emptyZip: URL;
  export const iconsFile: { url: URL; size: number };
  export const pureModules: string[];
}
declare module "*/vendor/fflate.js";
declare module "*/vendor/idiomorph.js";
declare module "*/vendor/uqr.js";
