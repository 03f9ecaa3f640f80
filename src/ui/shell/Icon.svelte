<script lang="ts" module>
  const PATHS = {
    add: 'M8 3v10M3 8h10',
    close: 'M4 4l8 8M12 4l-8 8',
    check: 'M3 8.5l3.2 3.2L13 4.5',
    copy: 'M5.5 5.5h8v8h-8zM10.5 3V2.5h-8v8H3',
    print: 'M4.5 5.5v-3h7v3M4.5 11.5H2v-6h12v6h-2.5M4.5 9.5h7v4h-7z',
    filter: 'M2.5 4h11M4.5 8h7M6.5 12h3',
    lock: 'M3.5 7h9v6.5h-9zM5.5 7V5a2.5 2.5 0 015 0v2',
    path: 'M2 2.5h5v4H2zM9 9.5h5v4H9zM4.5 6.5v5H9',
    mail: 'M2 3.5h12v9H2zM2 4l6 5 6-5',
    pin: 'M5 2.5h6M6 2.5v4L4 9.5h8l-2-3v-4M8 9.5V14',
    link: 'M6.5 9.5l3-3M7 4.5l1-1a3.2 3.2 0 014.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 013.5 8l1-1',
  };
</script>

<script lang="ts">
  const { name }: { name: keyof typeof PATHS } = $props();
</script>

<svg viewBox="0 0 16 16" aria-hidden="true"><path d={PATHS[name]} /></svg>

<style>
  svg {
    flex: none;
    width: 1rem;
    height: 1rem;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.4;
    stroke-linecap: round;
    stroke-linejoin: round;
    vertical-align: -0.15em;
  }
</style>
