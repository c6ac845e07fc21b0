<?xml version="1.0" encoding="utf-8"?>
<LexicalResource dtdVersion="16">
 <Lexicon xmlns:karp="http://spraakbanken.gu.se/eng/research/infrastructure/karp/karp">
  <LexicalEntry>
   <Lemma />
   <Sense id="swefn--Arrest">
    <feat att="BFNID" val="Arrest" />
    <feat att="LU" val="gripa..2" />
    <feat att="LU" val="arrestera..1" />
    <feat att="coreElement" val="Authorities" />
    <feat att="coreElement" val="Suspect" />
    <feat att="peripheralElement" val="Place" />
    <feat att="peripheralElement" val="Time" />
    <karp:definition><karp:e name="Authorities">Myndigheter</karp:e><karp:text>frihetsberövar en</karp:text><karp:e name="Suspect">misstänkt</karp:e><karp:text>.</karp:text></karp:definition>
    <karp:example>
     <karp:e name="Authorities">Polisen</karp:e>
     <karp:e name="LU">grep</karp:e>
     <karp:e name="Suspect">två män</karp:e>
     <karp:e name="Place">i Malmö</karp:e>
     <karp:e name="Time">i går</karp:e>
     <karp:text>.</karp:text>
    </karp:example>
    <karp:example>
     <karp:e name="Suspect">Killen</karp:e>
     <karp:e name="LU">arresterades</karp:e>
     <karp:e name="Authorities">av polisen</karp:e>
     <karp:text>.</karp:text>
    </karp:example>
   </Sense>
  </LexicalEntry>
  <LexicalEntry>
   <Lemma />
   <Sense id="swefn--Ingestion">
    <feat att="BFNID" val="Ingestion" />
    <feat att="LU" val="äta..1" />
    <feat att="LU" val="dricka..1" />
    <feat att="LU" val="sluka..1" />
    <feat att="suggestionForLU" val="småäta..N..1" />
    <feat att="coreElement" val="Ingestor" />
    <feat att="coreElement" val="Ingestibles" />
    <feat att="peripheralElement" val="Manner" />
    <feat att="peripheralElement" val="Time" />
    <karp:example>
     <karp:e name="Ingestor">Hunden</karp:e>
     <karp:e name="LU">åt</karp:e>
     <karp:e name="Ingestibles">brödet</karp:e>
     <karp:text>.</karp:text>
    </karp:example>
    <karp:example>
     <karp:e name="Ingestor">Barnen</karp:e>
     <karp:e name="LU">slukade</karp:e>
     <karp:e name="Ingestibles">soppan</karp:e>
     <karp:e name="Manner">snabbt</karp:e>
     <karp:text>.</karp:text>
    </karp:example>
   </Sense>
  </LexicalEntry>
  <LexicalEntry>
   <Lemma />
   <Sense id="swefn--Self_motion">
    <feat att="BFNID" val="Self_motion" />
    <feat att="LU" val="gå..1" />
    <feat att="LU" val="springa..1" />
    <feat att="LU" val="vandra..1" />
    <feat att="coreElement" val="Self_mover" />
    <feat att="coreElement" val="Goal" />
    <feat att="peripheralElement" val="Time" />
    <karp:example>
     <karp:e name="Self_mover">Katten</karp:e>
     <karp:e name="LU">sprang</karp:e>
     <karp:e name="Goal">till fabriken</karp:e>
     <karp:text>.</karp:text>
    </karp:example>
   </Sense>
  </LexicalEntry>
  <LexicalEntry>
   <Lemma />
   <Sense id="swefn--Giving_in">
    <feat att="BFNID" val="Giving_in" />
    <feat att="LU" val="ge_upp..1" />
    <feat att="coreElement" val="Capitulator" />
    <feat att="peripheralElement" val="Time" />
    <karp:example>
     <karp:e name="Capitulator">Hon</karp:e>
     <karp:e name="LU">gav</karp:e>
     <karp:text>inte</karp:text>
     <karp:e name="LU">upp</karp:e>
     <karp:text>.</karp:text>
    </karp:example>
   </Sense>
  </LexicalEntry>
  <LexicalEntry>
   <Lemma />
   <Sense id="swefn--Abusing">
    <feat att="BFNID" val="Abusing" />
    <feat att="LU" val="misshandel..1" />
    <feat att="LU" val="barnmisshandel..1" />
    <feat att="coreElement" val="Abuser" />
    <feat att="coreElement" val="Victim" />
    <feat att="peripheralElement" val="Place" />
    <karp:example>
     <karp:text>Han dömdes för</karp:text>
     <karp:e name="LU"><karp:e name="Victim">barn</karp:e><karp:g n="1" /><karp:e name="LU">misshandel</karp:e></karp:e>
     <karp:text>.</karp:text>
    </karp:example>
   </Sense>
  </LexicalEntry>
  <LexicalEntry>
   <Lemma />
   <Sense id="swefn--Animals">
    <feat att="BFNID" val="Animals" />
    <feat att="LU" val="hund..1" />
    <feat att="LU" val="katt..1" />
    <feat att="coreElement" val="Animal" />
    <feat att="peripheralElement" val="Descriptor" />
    <karp:example>
     <karp:e name="LU">Hundar</karp:e>
     <karp:text>och</karp:text>
     <karp:e name="LU">katter</karp:e>
     <karp:text>sover mycket.</karp:text>
    </karp:example>
   </Sense>
  </LexicalEntry>
  <LexicalEntry>
   <Lemma />
   <Sense id="swefn--Food">
    <feat att="BFNID" val="Food" />
    <feat att="LU" val="bröd..1" />
    <feat att="LU" val="soppa..1" />
    <feat att="coreElement" val="Food" />
    <feat att="peripheralElement" val="Descriptor" />
   </Sense>
  </LexicalEntry>
 </Lexicon>
</LexicalResource>
