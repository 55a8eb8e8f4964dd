import { defineConfig } from 'vite';

export default defineConfig({
  // So that the site works from any folder of any host.
  base: './',
  appType: 'mpa',
  cacheDir: '../build/vite',
  server: { host: '127.0.0.1' },
  preview: { host: '127.0.0.1', cors: false },
  worker: { format: 'es' },
  build: { outDir: '../build/playground', emptyOutDir: true, target: 'es2022', chunkSizeWarningLimit: 3000 },
});
